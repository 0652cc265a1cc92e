// Makes a double tap count once. What was tapped is covered for a moment, so the second tap reaches neither it
// nor whatever has taken its place. Stop lies above the cover.
import { element } from "../shared/dom.js";

export const DOUBLE_TAP_MS = 500;
const SLACK = 8; // pixels by which the second tap may miss

/** @param {Element} tapped */
export function cover(tapped) {
  const { left, top, width, height } = tapped.getBoundingClientRect();
  const slack = tapped.matches(".square") ? 0 : SLACK;
  const shield = element("div", { class: "shield", mousedown: (event) => event.preventDefault() });
  const box = { left: left - slack, top: top - slack, width: width + 2 * slack, height: height + 2 * slack };
  for (const [name, pixels] of Object.entries(box)) shield.style.setProperty(name, `${pixels}px`);
  document.body.append(shield);
  setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

export function guardButtons() {
  /** @type {WeakMap<Element, number>} */
  const pressedAt = new WeakMap(); // a key or a switch presses a button through the cover
  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button:not(.square, #stop), a");
    if (!button) return;
    if (performance.now() - (pressedAt.get(button) ?? -Infinity) < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    pressedAt.set(button, performance.now());
    cover(button);
  }, { capture: true });
}
