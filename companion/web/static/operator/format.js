// Formats numbers, names and table rows for the operator's and the teacher's pages.
import { element } from "../shared/dom.js";

/** @param {number | null | undefined} value */
export const fixed = (value) => (value == null ? "–" : value.toFixed(2).replace("-", "−"));

/** @param {number | null | undefined} value */
export const signed = (value) => (value && value > 0 ? "+" : "") + fixed(value);

// weak_move → weak move; mateIn1 → mate in 1
/** @param {string | null | undefined} name */
export const plain = (name) => (name ? name.replace(/_|(?<=[a-z])(?=[A-Z0-9])/g, " ").toLowerCase() : "–");

/** @param {(Node | string | number)[]} cells @param {Record<string, string>} attributes */
export const row = (cells, attributes = {}) =>
  element("tr", attributes, ...cells.map((cell) => element("td", {}, typeof cell === "number" ? `${cell}` : cell)));
