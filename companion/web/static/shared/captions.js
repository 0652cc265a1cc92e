// The buddy's words, in bubbles. A bubble stays until a young reader has had time to read it.
// A hint or a reply to the child's move does not wait for that, and pushes older bubbles out.
import { element } from "./dom.js";
import { word } from "./words.js";
/** @import { Link } from "./link.js" */
/** @import { Caption } from "./protocol.d.ts" */

const MAX_BUBBLES = 3;
const MAX_WAITING = 24;
/** @param {string} text */
const readingMs = (text) => 1200 + 65 * text.length; // about 150 words a minute, and a moment to notice

/**
 * @typedef {object} Shown
 * @property {Caption} caption
 * @property {HTMLElement} bubble
 * @property {number} readAt When the child will have read it.
 * @property {boolean} [outdated] It goes once it is read, even if there is room.
 * @property {boolean} [passed] It goes unread if a newer one needs the room.
 */

export class Captions {
  #root;
  #replay;
  /** @type {Caption[]} */
  #waiting = [];
  /** @type {Shown[]} */
  #shown = [];
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Link} link
   * @param {object} [options]
   * @param {(caption: Caption) => void} [options.replay] Plays a caption's line out on the board.
   * @param {string} [options.without] A kind of caption that the page shows elsewhere.
   */
  constructor(root, link, { replay, without } = {}) {
    this.#root = root;
    this.#replay = replay;
    /** @type {string | undefined} */
    let uid;
    let known = 0;
    link.on("captions", ({ captions, game }, reconnected) => {
      const spoken = captions.filter((caption) => caption.text && caption.kind !== without);
      if (reconnected || game?.uid !== uid) {
        this.#clear();
        const recent = spoken.filter((caption) => caption.turn === spoken.at(-1)?.turn);
        [uid, known] = [game?.uid, reconnected ? (recent.slice(-MAX_BUBBLES)[0]?.id ?? 1) - 1 : 0];
      }
      this.#waiting = [...this.#waiting, ...spoken.filter((caption) => caption.id > known)].slice(-MAX_WAITING);
      known = captions.at(-1)?.id ?? known;
      this.#flow();
      const last = this.#waiting.at(-1);
      if (last?.kind !== "hint") return;
      this.#waiting = [last];
      for (const shown of this.#shown) shown.passed = true;
      this.#flow();
    });
    link.on("game", ({ game }) => {
      if (!game) return;
      // Once the child has acted, bubbles from earlier turns go when read, and hints go at once.
      const acted = game.status !== "child" || game.change === "takeback";
      for (const shown of this.#shown) shown.outdated ||= acted && shown.caption.turn < game.turn;
      if (game.change === "child_move" || game.offer === "takeback") {
        /** @param {Caption} caption */
        const earlier = (caption) => caption.turn < game.turn || caption.kind === "greeting";
        for (const shown of this.#shown) shown.passed ||= earlier(shown.caption);
        // Advice about an earlier position no longer holds.
        this.#drop((caption) => caption.kind === "strategy" && caption.line && caption.turn < game.turn);
      }
      /** @param {Caption} hint */
      const spent = (hint) => hint.turn < game.turn || (hint.turn === game.turn && game.status !== "child");
      this.#drop((caption) => caption.kind === "hint" && spent(caption));
    });
    new ResizeObserver(() => this.#flow()).observe(root);
  }

  /** @param {(caption: Caption) => unknown} goes */
  #drop(goes) {
    this.#waiting = this.#waiting.filter((caption) => !goes(caption));
    for (const shown of this.#shown) if (goes(shown.caption)) this.#remove(shown);
    this.#flow();
  }

  #clear() {
    [this.#waiting, this.#shown] = [[], []];
    this.#root.replaceChildren();
  }

  /** @param {Caption} caption */
  #bubble(caption) {
    const offersReplay = this.#replay && caption.kind === "strategy" && Boolean(caption.line?.moves.length);
    const click = () => this.#replay?.(caption);
    const button = offersReplay && element("button", { class: "small", click }, word("show_me"));
    return element("p", { class: "bubble", "data-kind": caption.kind }, caption.text, " ", button);
  }

  #crowded() {
    const overflows = this.#root.scrollHeight > this.#root.clientHeight + 1;
    return this.#shown.length > MAX_BUBBLES || (this.#shown.length > 1 && overflows);
  }

  /** @param {Shown} shown */
  #remove(shown) {
    shown.bubble.remove();
    this.#shown = this.#shown.filter((other) => other !== shown);
  }

  #flow() {
    clearTimeout(this.#timer);
    const now = performance.now();
    /** @param {Shown} shown */
    const mayGo = (shown) => shown.outdated || this.#waiting.length > 0 || this.#crowded();
    for (const shown of this.#shown) if (shown.readAt <= now && mayGo(shown)) this.#remove(shown);
    while (this.#waiting.length) {
      const [caption] = this.#waiting;
      // Reading time starts when the bubble before is read, but within 2 s, to keep up with a quick player.
      const queued = Math.min(2000, Math.max(0, (this.#shown.at(-1)?.readAt ?? now) - now));
      const shown = { caption, bubble: this.#bubble(caption), readAt: now + queued + readingMs(caption.text) };
      this.#root.append(shown.bubble);
      this.#shown.push(shown);
      for (const old of this.#shown) if (old.passed && this.#crowded()) this.#remove(old);
      if (this.#crowded()) {
        this.#remove(shown);
        break;
      }
      this.#waiting.shift();
    }
    const times = this.#shown.filter(mayGo).map(({ readAt }) => readAt);
    if (times.length) this.#timer = setTimeout(() => this.#flow(), Math.min(...times) - now + 20);
  }
}
