// The end of a game: who won, the review, and confetti for a win.
import { byId, calm, element } from "../shared/dom.js";
import { word } from "../shared/words.js";
/** @import { Link } from "../shared/link.js" */
/** @import { Replayable } from "./replay.js" */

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

/** @param {Link} link @param {(review: Replayable) => void} replay */
export function showResult(link, replay) {
  let wasOver = true;
  link.on(["game", "review"], ({ game, review, options }) => {
    const outcome = game?.outcome;
    if (outcome?.winner === "child" && !wasOver && !calm.matches) confetti();
    wasOver = Boolean(outcome);
    byId("result").hidden = !outcome;
    document.body.classList.toggle("over", wasOver);
    if (!outcome) return;
    byId("winner").textContent = word(`winner_${outcome.winner}`);
    byId("reason").textContent = word(`reason_${outcome.reason}`);
    for (const name of /** @type {const} */ (["best", "practise"])) {
      byId(name).hidden = !review?.[name] || !options.review;
      byId(`${name}-text`).textContent = review?.[name] ?? "";
    }
    byId("best-show").hidden = !review?.line;
    byId("save").hidden = !review?.pgn || options.locked;
    byId("again").hidden = options.locked;
  });
  byId("best-show").addEventListener("click", () => link.state.review && replay(link.state.review));
}
