// Asks for a new game, one at a time.
import { onRefusal } from "../shared/link.js";
/** @import { Link } from "../shared/link.js" */
/** @import { SetupFields } from "../shared/protocol.d.ts" */

const PATIENCE_MS = 10000;

export class Starter {
  #link;
  #timer = 0;
  /** @type {Set<string>} */
  offered = new Set(); // the unfinished games that this page has offered, by uid

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    /** @type {number | undefined} */
    let known;
    link.on(["game", "link"], ({ game }, reconnected) => {
      if (game?.game !== known || reconnected) this.#wait(false);
      known = game?.game;
    });
    onRefusal(link, () => this.#wait(false));
  }

  get waiting() {
    return this.#timer !== 0;
  }

  /** @param {SetupFields} fields */
  start(fields) {
    if (!this.waiting) this.#wait(this.#link.send({ type: "setup", ...fields, game: this.#link.state.game?.game }));
  }

  /** @param {boolean} waiting */
  #wait(waiting) {
    clearTimeout(this.#timer);
    this.#timer = waiting ? setTimeout(() => this.#wait(false), PATIENCE_MS) : 0;
    document.body.classList.toggle("starting", waiting);
  }
}
