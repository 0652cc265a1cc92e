// A short notice over the board.
import { byId } from "../shared/dom.js";

let timer = 0;

/** @param {string} text */
export function toast(text, seconds = 2.5) {
  const notice = byId("toast");
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.hidden = true), seconds * 1000);
}
