// The buddy's words, in bubbles. A bubble makes way only once a young reader has had time for it.
import { element } from "./dom.js";
import { word } from "./words.js";

const MAX_BUBBLES = 3;
const MAX_WAITING = 24;
const readingMs = (text) => 1200 + 65 * text.length; // about 150 words a minute, and a moment to notice

export class Captions {
  #root;
  #replay;
  #waiting = [];
  #shown = []; // { bubble, readAt }
  #timer;

  // `replay`, if given, plays a caption's line out on the board.
  constructor(root, link, replay) {
    [this.#root, this.#replay] = [root, replay];
    let [uid, known] = [null, 0];
    link.on("captions", ({ captions, game }, reconnected) => {
      const spoken = captions.filter((caption) => caption.text);
      if (reconnected || game?.uid !== uid) {
        this.#clear();
        const recent = spoken.filter((caption) => caption.turn === spoken.at(-1).turn);
        [uid, known] = [game?.uid, reconnected ? (recent.slice(-MAX_BUBBLES)[0]?.id ?? 1) - 1 : 0];
      }
      this.#waiting = [...this.#waiting, ...spoken.filter((caption) => caption.id > known)].slice(-MAX_WAITING);
      known = captions.at(-1)?.id ?? known;
      this.#flow();
    });
    new ResizeObserver(() => this.#flow()).observe(root);
  }

  #clear() {
    [this.#waiting, this.#shown] = [[], []];
    this.#root.replaceChildren();
  }

  #bubble(caption) {
    const offersReplay = this.#replay && caption.line?.moves.length > 1;
    const click = () => this.#replay(caption);
    const button = offersReplay && element("button", { class: "small", click }, word("show_me"));
    return element("p", { class: "bubble", "data-kind": caption.kind }, caption.text, " ", button);
  }

  #crowded() {
    const overflows = this.#root.scrollHeight > this.#root.clientHeight + 1;
    return this.#shown.length > MAX_BUBBLES || (this.#shown.length > 1 && overflows);
  }

  #flow() {
    clearTimeout(this.#timer);
    const now = performance.now();
    const dropRead = (when) => {
      while (when() && this.#shown[0].readAt <= now) this.#shown.shift().bubble.remove();
    };
    if (this.#waiting.length) dropRead(() => this.#shown.length > 0);
    dropRead(() => this.#crowded());
    while (this.#waiting.length) {
      const bubble = this.#bubble(this.#waiting[0]);
      // Bubbles are read one after another, but a quick player must not be left far behind.
      const queued = Math.min(2000, Math.max(0, (this.#shown.at(-1)?.readAt ?? now) - now));
      this.#root.append(bubble);
      this.#shown.push({ bubble, readAt: now + queued + readingMs(this.#waiting[0].text) });
      if (this.#crowded()) {
        this.#shown.pop().bubble.remove();
        break;
      }
      this.#waiting.shift();
    }
    if (this.#waiting.length || this.#crowded()) {
      this.#timer = setTimeout(() => this.#flow(), this.#shown[0].readAt - now + 20);
    }
  }
}
