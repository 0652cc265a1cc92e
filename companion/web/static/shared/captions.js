// The buddy's words, in bubbles. A bubble makes way once a young reader has had time for it,
// or has moved on: what answers the child's move or question never waits behind older words.
import { element } from "./dom.js";
import { word } from "./words.js";

const MAX_BUBBLES = 3;
const MAX_WAITING = 24;
const readingMs = (text) => 1200 + 65 * text.length; // about 150 words a minute, and a moment to notice

export class Captions {
  #root;
  #replay;
  #waiting = [];
  #shown = []; // { caption, bubble, readAt, outdated, passed }
  #timer;

  // `replay` plays a caption's line out on the board; `without` is a kind that the page shows elsewhere.
  constructor(root, link, { replay, without } = {}) {
    [this.#root, this.#replay] = [root, replay];
    let [uid, known] = [null, 0];
    link.on("captions", ({ captions, game }, reconnected) => {
      const spoken = captions.filter((caption) => caption.text && caption.kind !== without);
      if (reconnected || game?.uid !== uid) {
        this.#clear();
        const recent = spoken.filter((caption) => caption.turn === spoken.at(-1).turn);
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
      // What was said before the child acted goes once it is read; a hint has served already.
      const acted = game.status !== "child" || game.change === "takeback";
      for (const shown of this.#shown) shown.outdated ||= acted && shown.caption.turn < game.turn;
      if (game.change === "child_move" || game.offer === "takeback") {
        const earlier = (caption) => caption.turn < game.turn || caption.kind === "greeting";
        for (const shown of this.#shown) shown.passed ||= earlier(shown.caption);
        // Advice on a position that has gone would now be false.
        this.#drop((caption) => caption.kind === "strategy" && caption.line && caption.turn < game.turn);
      }
      const spent = (hint) => hint.turn < game.turn || (hint.turn === game.turn && game.status !== "child");
      this.#drop((caption) => caption.kind === "hint" && spent(caption));
    });
    new ResizeObserver(() => this.#flow()).observe(root);
  }

  #drop(goes) {
    this.#waiting = this.#waiting.filter((caption) => !goes(caption));
    for (const shown of this.#shown) if (goes(shown.caption)) this.#remove(shown);
    this.#flow();
  }

  #clear() {
    [this.#waiting, this.#shown] = [[], []];
    this.#root.replaceChildren();
  }

  #bubble(caption) {
    const offersReplay = this.#replay && caption.kind === "strategy" && caption.line?.moves.length > 0;
    const click = () => this.#replay(caption);
    const button = offersReplay && element("button", { class: "small", click }, word("show_me"));
    return element("p", { class: "bubble", "data-kind": caption.kind }, caption.text, " ", button);
  }

  #crowded() {
    const overflows = this.#root.scrollHeight > this.#root.clientHeight + 1;
    return this.#shown.length > MAX_BUBBLES || (this.#shown.length > 1 && overflows);
  }

  #remove(shown) {
    shown.bubble.remove();
    this.#shown = this.#shown.filter((other) => other !== shown);
  }

  #flow() {
    clearTimeout(this.#timer);
    const now = performance.now();
    const mayGo = (shown) => shown.outdated || this.#waiting.length > 0 || this.#crowded();
    for (const shown of this.#shown) if (shown.readAt <= now && mayGo(shown)) this.#remove(shown);
    while (this.#waiting.length) {
      const [caption] = this.#waiting;
      // Bubbles are read one after another, but a quick player must not be left far behind.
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
