// Yes-or-no questions, one at a time: the buddy's offers, giving up, a break, and an unfinished game.
import { byId } from "../shared/dom.js";
import { get } from "../shared/link.js";
import { childName, word } from "../shared/words.js";
/** @import { Link } from "../shared/link.js" */

const BREAK_SECONDS = 30; // after a reload, an older offer of a break is not made again

/** @typedef {{ yes: () => void, no?: () => void, stays?: boolean, values?: Record<string, string> }} Question */

export class Questions {
  #link;
  /** @type {Map<string, Question>} */
  #open = new Map();
  #shown = "";

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    /** @type {string | undefined} */
    let uid;
    let lastBreak = 0;
    link.on("game", ({ game }) => {
      if (game?.uid !== uid || game?.status === "over") this.#open.clear();
      if (game?.untouched && game.uid !== uid) this.#offerResume(game.uid);
      uid = game?.uid;
      for (const name of ["takeback", "draw"]) this.#open.delete(name);
      if (!game?.untouched) this.#open.delete("resume");
      if (game?.paused) this.#open.delete("break");
      if (game?.change === "child_move") for (const name of ["resign", "break"]) this.#open.delete(name);
      if (game?.offer) this.#open.set(game.offer, { yes: () => link.command("accept"), no: () => link.command("decline"), stays: true });
      this.#show();
    });
    link.on("captions", ({ captions, game }) => {
      const offer = captions.findLast((caption) => caption.kind === "break");
      if (!offer || offer.id === lastBreak) return;
      lastBreak = offer.id;
      if (offer.age < BREAK_SECONDS && !game?.paused) this.#ask("break", { yes: () => link.command("stop") });
    });
    byId("accept").addEventListener("click", () => this.#answer("yes"));
    byId("decline").addEventListener("click", () => this.#answer("no"));
  }

  confirmResigning() {
    this.#ask("resign", { yes: () => this.#link.command("resign") });
    byId("decline").focus();
  }

  /** @param {string} uid */
  async #offerResume(uid) {
    const found = await get("/api/unfinished").catch(() => null);
    const { game } = this.#link.state;
    if (!found?.moves || game?.uid !== uid || !game.untouched) return;
    const yes = () => this.#link.send({ type: "setup", resume: found.uid });
    this.#ask("resume", { yes, values: { name: childName(found.child) } });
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
    const name = ["takeback", "draw", "resign", "break", "resume"].find((one) => this.#open.has(one)) ?? "";
    this.#shown = name;
    byId("question").hidden = !name;
    byId("question").dataset.about = name;
    if (!name) return;
    byId("question-text").textContent = word(`ask_${name}`, this.#open.get(name)?.values);
    for (const answer of ["accept", "decline"]) byId(answer).textContent = word(`${answer}_${name}`);
  }
}
