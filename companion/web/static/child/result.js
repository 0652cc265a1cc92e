// The end of a game or puzzle: how it went, the review, and confetti for a win.
import { byId, calm, element } from "../shared/dom.js";
import { word } from "../shared/words.js";
/** @import { Link } from "../shared/link.js" */
/** @import { Game } from "../shared/protocol.d.ts" */
/** @import { Replayable } from "./replay.js" */
/** @import { Starter } from "./starter.js" */

/** @type {Record<string, string | undefined>} */
const MARKS = { child: "★", draw: "=", solved: "✓", failed: "✗" };

/** @param {NonNullable<Game["outcome"]>} outcome @param {boolean} puzzle */
function verdict({ winner, reason }, puzzle) {
  if (!puzzle || reason === "abandoned") return winner;
  return winner === "child" ? "solved" : "failed";
}

/** @param {NonNullable<Game["outcome"]>} outcome */
const why = ({ text, winner, reason, on_time }) =>
  text || (on_time && word(`on_time_${winner}`)) || word(`reason_${reason}_${winner}`) || word(`reason_${reason}`);

function confetti() {
  for (let i = 0; i < 60; i++) {
    const scrap = element("i", { class: "confetti", animationend: () => scrap.remove() });
    scrap.style.left = `${Math.random() * 100}%`;
    scrap.style.background = `hsl(${Math.random() * 360} 90% 62%)`;
    scrap.style.animationDelay = `${Math.random() * 1.2}s`;
    scrap.style.animationDuration = `${2 + Math.random() * 1.5}s`;
    document.body.append(scrap);
  }
}

/** @param {Link} link @param {Starter} starter @param {(review: Replayable) => void} replay */
export function showResult(link, starter, replay) {
  let wasOver = true;
  link.on(["game", "review"], ({ game, review, options }) => {
    // A game that only makes way for the next has no result to show.
    const outcome = starter.waiting && game?.outcome?.reason === "abandoned" ? null : game?.outcome;
    if (outcome?.winner === "child" && !wasOver && !calm.matches) confetti();
    wasOver = Boolean(outcome);
    byId("result").hidden = !outcome;
    document.body.classList.toggle("over", wasOver);
    if (!game || !outcome) return;
    const result = verdict(outcome, game.puzzle);
    byId("result").dataset.result = result;
    byId("mark").textContent = MARKS[result] ?? "";
    byId("winner").textContent = word(`winner_${result}`);
    byId("reason").textContent = why(outcome);
    for (const name of /** @type {const} */ (["best", "practise"])) {
      byId(name).hidden = !review?.[name] || !options.review;
      byId(`${name}-text`).textContent = review?.[name] ?? "";
    }
    byId("best-show").hidden = !review?.line;
    byId("save").hidden = !review?.pgn || options.locked;
    byId("again").hidden = options.locked;
    byId("again").textContent = word(game.puzzle ? "play_game" : "play_again");
    for (const id of ["try-again", "next-puzzle"]) byId(id).hidden = !game.puzzle || options.locked;
    const likely = !game.puzzle ? "again" : result === "solved" ? "next-puzzle" : "try-again";
    for (const id of ["again", "try-again", "next-puzzle"]) byId(id).classList.toggle("go", id === likely);
  });
  byId("best-show").addEventListener("click", () => link.state.review && replay(link.state.review));
}
