// Arrows over the board, drawn in units of one square.
import { shape } from "./dom.js";
import { cell, ends } from "./squares.js";
/** @import { Side } from "./protocol.d.ts" */

/** @typedef {{ uci: string, mine: boolean, number?: number | false }} Arrow */

/** @param {Arrow} arrow @param {Side} side */
export function arrow({ uci, mine, number }, side) {
  const [[x, y], [toX, toY]] = ends(uci).map((square) => cell(square, side).map((n) => n + 0.5));
  const angle = Math.atan2(toY - y, toX - x);
  const tip = Math.hypot(toX - x, toY - y) - 0.12;
  const neck = tip - 0.38;
  const body = shape("path", {
    d: `M.26 -.09H${neck}V-.27L${tip} 0L${neck} .27V.09H.26Z`,
    transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
  });
  const group = shape("g", { class: `arrow ${mine ? "mine" : "theirs"}`, "data-move": uci }, body);
  if (number) {
    const along = Math.max(0.36, neck / 2 + 0.13);
    const at = `translate(${x + along * Math.cos(angle)} ${y + along * Math.sin(angle)}) scale(.01)`;
    group.append(shape("g", { transform: at }, shape("circle", { r: 17 }), shape("text", { y: 8 }, `${number}`)));
  }
  return group;
}
