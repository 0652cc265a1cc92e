// A chart of values in the order played. It needs no colour, so it prints in black and white.
import { shape } from "../shared/dom.js";

/** @typedef {{ date: string, value: number, title: string, mark?: keyof typeof MARKS }} Point */

const WIDTH = 680, HEIGHT = 170, LEFT = 40, TOP = 10, BOTTOM = 22, INSET = 26;
const MOST_DATES = 6;
const MARKS = {
  dot: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
  won: "M0 -6L5.5 4H-5.5Z",
  drawn: "M-4 -4H4V4H-4Z",
  lost: "M0 6L5.5 -4H-5.5Z",
  unfinished: "M-4 -4L4 4M4 -4L-4 4",
};

/** @param {string} date as in 2026-03-01 @param {Intl.DateTimeFormatOptions} options */
export function day(date, options = { day: "numeric", month: "long", year: "numeric" }) {
  const time = new Date(`${date}T12:00`);
  return Number.isNaN(time.getTime()) ? date : time.toLocaleDateString("en-GB", options);
}

/** @param {keyof typeof MARKS} kind */
export const symbol = (kind) =>
  shape("svg", { viewBox: "-7 -7 14 14", class: "symbol", "aria-hidden": "true" }, shape("path", { d: MARKS[kind], class: `mark ${kind}` }));

// Round numbers that span the values, at least `step` apart.
/** @param {number} low @param {number} high @param {number} step */
function scale(low, high, step) {
  const gap = [1, 2, 5, 10, 20].map((factor) => factor * step).find((size) => high - low <= 5 * size) ?? 50 * step;
  const first = Math.floor(low / gap);
  return Array.from({ length: Math.max(Math.ceil(high / gap) - first, 2) + 1 }, (_, i) => (first + i) * gap);
}

// The first point of each day, as long as the labels keep apart.
/** @param {Point[]} points @param {(index: number) => number} x */
function dates(points, x) {
  const years = new Set(points.map(({ date }) => date.slice(0, 4)));
  let free = 0;
  return points.flatMap(({ date }, i) => {
    if (date === points[i - 1]?.date || x(i) < free) return [];
    free = x(i) + (WIDTH - LEFT) / MOST_DATES;
    const label = day(date, { day: "numeric", month: "short", year: years.size > 1 ? "2-digit" : undefined });
    return [
      shape("path", { d: `M${x(i)} ${HEIGHT - BOTTOM}v6`, class: "tick" }),
      shape("text", { x: x(i), y: HEIGHT - 4, "text-anchor": "middle" }, label),
    ];
  });
}

/**
 * @param {Point[]} points
 * @param {{ label: string, step: number, from?: number, line?: number[] }} options `line` has a value for each point, by default its own.
 */
export function chart(points, { label, step, from = Infinity, line = points.map(({ value }) => value) }) {
  const values = points.map(({ value }) => value);
  const ticks = scale(Math.min(from, ...values), Math.max(...values), step);
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  /** @param {number} i */
  const x = (i) => LEFT + INSET + (WIDTH - LEFT - 2 * INSET) * (points.length > 1 ? i / (points.length - 1) : 0.5);
  /** @param {number} value */
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - value)) / (high - low);
  const size = Math.max(Math.min(60 / points.length, 1), 0.45);
  const grid = ticks.flatMap((tick) => [
    shape("path", { d: `M${LEFT} ${y(tick)}H${WIDTH}`, class: "grid" }),
    shape("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick}`.replace("-", "−")),
  ]);
  const marks = points.map(({ value, title, date, mark = "dot" }, i) => {
    const attributes = { d: MARKS[mark], class: `mark ${mark}`, transform: `translate(${x(i)} ${y(value)}) scale(${size})` };
    return shape("path", attributes, shape("title", {}, `${day(date)}: ${title}`));
  });
  const trend = shape("polyline", { points: line.map((value, i) => `${x(i)},${y(value)}`).join(" ") });
  return shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": label }, ...grid, ...dates(points, x), trend, ...marks);
}
