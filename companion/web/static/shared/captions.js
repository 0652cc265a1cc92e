// The buddy's words, in bubbles. The server says which are about a position that has gone, and those leave at once.
// A remark on the child's move stays until then. Other words take turns, each for as long as a young reader needs.
import { element } from "./dom.js";
import { word } from "./words.js";
/** @import { Link } from "./link.js" */
/** @import { Caption } from "./protocol.d.ts" */

const MAX_BUBBLES = 3;
const REMARKS = ["coach", "strategy", "warning", "comment", "praise", "recall"];
const URGENT = ["concern", "break", "board"];
const SCALES = [1, 0.92, 0.85, 0.8]; // of the type, before a remark is left out
/** @param {string} text */
const readingMs = (text) => 1200 + 65 * text.length; // about 150 words a minute, and a moment to notice

/**
 * @typedef {object} Bubble
 * @property {Caption} caption
 * @property {HTMLElement} node
 * @property {number} readAt When the child will have read it; Infinity until it is shown.
 */

// Its claim to the room, lowest first. Of equals, unread words go in order and others newest first.
/** @param {Bubble} bubble @param {number} now @param {number} [hint] The id of the hint's latest step. */
function rank({ caption: { kind, id }, readAt }, now, hint) {
  if (kind === "hint") return [id === hint ? 0 : 4, -id];
  if (URGENT.includes(kind) && readAt > now) return [1, -id];
  if (REMARKS.includes(kind)) return [2, REMARKS.indexOf(kind)];
  return readAt > now ? [3, id] : [4, -id];
}

export class Captions {
  #root;
  #replay;
  /** @type {Map<string, Bubble>} */
  #bubbles = new Map(); // oldest first
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {Link} link
   * @param {object} [options]
   * @param {(caption: Caption) => void} [options.replay] Plays a caption's line out on the board.
   * @param {boolean} [options.elsewhere] The page has its own places for the goal, a puzzle's verdict and the review.
   */
  constructor(root, link, { replay, elsewhere } = {}) {
    this.#root = root;
    this.#replay = replay;
    link.on("captions", ({ captions, game }, reconnected) => {
      /** @param {Caption} caption */
      const rest = ({ kind, text }) => (kind === "review" ? "" : text.replace(game?.goal ?? "", "").replace(game?.outcome?.text ?? "", "").trim());
      const current = captions.map((one) => (elsewhere ? { ...one, text: rest(one) } : one)).filter(({ text, gone }) => text && !gone);
      this.#bubbles = new Map(current.map((caption) => {
        const key = `${game?.uid} ${caption.id} ${caption.text}`;
        const readAt = reconnected && caption.age * 1000 > readingMs(caption.text) ? 0 : Infinity;
        return [key, this.#bubbles.get(key) ?? { caption, node: this.#draw(caption), readAt }];
      }));
      this.#flow();
    });
    new ResizeObserver(() => this.#flow()).observe(root);
  }

  /** @param {Caption} caption */
  #draw(caption) {
    const offersReplay = this.#replay && ["strategy", "coach"].includes(caption.kind) && Boolean(caption.line?.moves.length);
    const click = () => this.#replay?.(caption);
    const button = offersReplay && element("button", { class: "small", click }, word("show_me"));
    return element("p", { class: "bubble", "data-kind": caption.kind }, caption.text, " ", button);
  }

  // Shows just these, in the largest of these sizes that fits, and tells whether any does.
  /** @param {Bubble[]} wanted @param {number[]} scales */
  #fit(wanted, scales) {
    const root = this.#root;
    const nodes = [...this.#bubbles.values()].filter((bubble) => wanted.includes(bubble)).map(({ node }) => node);
    // A bubble that stays is left in place, so that a screen reader does not say it again.
    for (const node of [...root.children]) if (!nodes.some((kept) => kept === node)) node.remove();
    nodes.forEach((node, i) => root.children[i] === node || root.insertBefore(node, root.children[i] ?? null));
    return scales.some((scale) => {
      root.style.setProperty("--scale", `${scale}`);
      return root.scrollHeight <= root.clientHeight + 1;
    });
  }

  #flow() {
    clearTimeout(this.#timer);
    const [now, page] = [performance.now(), this.#root.parentElement?.style];
    page?.removeProperty("--needed");
    const bubbles = [...this.#bubbles.values()];
    const hint = bubbles.findLast(({ caption }) => caption.kind === "hint")?.caption.id;
    const ranked = bubbles.map((bubble) => ({ bubble, claim: rank(bubble, now, hint) }));
    ranked.sort((a, b) => a.claim[0] - b.claim[0] || a.claim[1] - b.claim[1]);
    /** @type {Bubble[]} */
    const shown = [];
    for (const { bubble, claim } of ranked) {
      const scales = claim[0] < 4 ? SCALES : [1];
      if (!shown.length || (shown.length < MAX_BUBBLES && this.#fit([...shown, bubble], scales))) shown.push(bubble);
      else if (claim[0] > 2) break;
    }
    // One long text may need more than the usual room, which a layout can then take from the board.
    if (!this.#fit(shown, SCALES)) page?.setProperty("--needed", `${this.#root.scrollHeight + 4}px`);
    for (const bubble of shown) bubble.readAt = Math.min(bubble.readAt, now + readingMs(bubble.caption.text));
    const next = Math.min(...shown.map(({ readAt }) => readAt).filter((readAt) => readAt > now));
    if (next < Infinity) this.#timer = setTimeout(() => this.#flow(), next - now + 20);
  }
}
