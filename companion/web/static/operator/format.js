// Numbers, names and tables for adults.
import { element } from "../shared/dom.js";

export const fixed = (value) => (value == null ? "–" : value.toFixed(2).replace("-", "−"));

export const signed = (value) => (value > 0 ? "+" : "") + fixed(value);

// weak_move → weak move; mateIn1 → mate in 1
export const plain = (name) => (name ? name.replace(/_|(?<=[a-z])(?=[A-Z0-9])/g, " ").toLowerCase() : "–");

export const row = (cells, attributes = {}) =>
  element("tr", attributes, ...cells.map((cell) => element("td", {}, typeof cell === "number" ? `${cell}` : cell)));
