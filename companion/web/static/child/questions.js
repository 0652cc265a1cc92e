// Yes-or-no questions, one at a time: the buddy's offers, a draw, giving up, a break, and an unfinished game.
import { byId } from "../shared/dom.js";
import { get } from "../shared/link.js";
import { word } from "../shared/words.js";
/** @import { Link } from "../shared/link.js" */
/** @import { Starter } from "./starter.js" */

const BREAK_SECONDS = 30; // after a reload, an older offer of a break is not made again

/** @typedef {{ yes: () => void, no?: () => void, stays?: boolean }} Question */

export class Questions {
  #link;
  #starter;
  /** @type {Map<string, Question>} */
  #open = new Map();
  #shown = "";

  /** @param {Link} link @param {Starter} starter */
  constructor(link, starter) {
    this.#link = link;
    this.#starter = starter;
    /** @type {string | undefined} */
    let uid;
    let lastBreak = 0;
    link.on("game", ({ game }) => {
      if (game?.uid !== uid || game?.status === "over") this.#open.clear();
      if (game?.untouched && !game.nameless && !game.exercise && game.uid !== uid) this.#offerResume(game.uid);
      uid = game?.uid;
      for (const name of ["takeback", "draw"]) this.#open.delete(name);
      if (!game?.untouched) this.#open.delete("resume");
      if (game?.paused) this.#open.delete("break");
      if (game?.change === "child_move") for (const name of ["offer", "resign", "skip", "break"]) this.#open.delete(name);
      if (game?.offer) this.#open.set(game.offer, { yes: () => link.command("accept"), no: () => link.command("decline"), stays: true });
      this.#show();
    });
    link.on("captions", ({ captions, game }) => {
      const offer = captions.findLast((caption) => caption.kind === "break" && !caption.gone);
      if (!offer || offer.id === lastBreak) return;
      lastBreak = offer.id;
      if (offer.age < BREAK_SECONDS && !game?.paused) this.#ask("break", { yes: () => link.command("stop") });
    });
    byId("accept").addEventListener("click", () => this.#answer("yes"));
    byId("decline").addEventListener("click", () => this.#answer("no"));
  }

  /** @param {"offer" | "resign" | "skip"} name @param {"draw" | "resign"} command */
  confirm(name, command) {
    this.#ask(name, { yes: () => this.#link.command(command) });
    byId("decline").focus();
  }

  /** @param {string} uid */
  async #offerResume(uid) {
    const found = await get("/api/unfinished").catch(() => null);
    const { game } = this.#link.state;
    if (!found?.moves || game?.uid !== uid || !game.untouched) return;
    if (found.child !== game.child || this.#starter.offered.has(found.uid)) return;
    this.#starter.offered.add(found.uid);
    this.#ask("resume", { yes: () => this.#starter.start({ resume: found.uid }) });
  }

  /** @param {string} name @param {Question} question */
  #ask(name, question) {
    this.#open.set(name, question);
    this.#show();
  }

  // The buddy's offers stay until the game says that they are answered.
  /** @param {"yes" | "no"} choice */
  #answer(choice) {
    const question = this.#open.get(this.#shown);
    if (!question?.stays) this.#open.delete(this.#shown);
    question?.[choice]?.();
    this.#show();
  }

  #show() {
    const name = ["takeback", "draw", "offer", "resign", "skip", "break", "resume"].find((one) => this.#open.has(one)) ?? "";
    this.#shown = name;
    byId("question").hidden = !name;
    byId("question").dataset.about = name;
    if (!name) return;
    byId("question-text").textContent = word(`ask_${name}`);
    for (const answer of ["accept", "decline"]) byId(answer).textContent = word(`${answer}_${name}`);
  }
}
