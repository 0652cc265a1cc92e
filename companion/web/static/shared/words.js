// The page's words, in the run's language.
import { get } from "./link.js";

const words = await get("/api/words");

/** @param {string} key @param {Record<string, string | number>} values */
export const word = (key, values = {}) => (words[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/** @param {string} name */
export const childName = (name) => (name === "guest" ? word("guest") : name);

export function translatePage() {
  document.documentElement.lang = words.language;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.getAttribute("data-word") ?? "");
  for (const node of document.querySelectorAll("[data-label]")) {
    for (const name of ["aria-label", "title"]) node.setAttribute(name, word(node.getAttribute("data-label") ?? ""));
  }
}
