// One child's progress, which prints on one sheet for a parent.
import { byId, element } from "../shared/dom.js";
import { chart, day, symbol } from "./chart.js";
import { showEffects } from "./effects.js";
import { counted, plain, results } from "./format.js";
import { reason, stored } from "./store.js";
/** @import { GamePoint, Pupil, Records } from "./routes.d.ts" */

const FEWEST = 3; // games at each end, before the first are compared with the latest
const MOST = 10;

/** @type {Record<string, string>} */
const PRACTICE = {
  hangingPiece: "keeping pieces safe. Before each move, ask which pieces can be taken",
  mateIn1: "checkmate in one move. Look at every check, for both sides, before moving",
  stalemate: "finishing a won game. Make sure that the other side still has a move",
  fork: "forks, where one piece attacks two at once",
  pin: "pins, where a piece cannot move because it shields a bigger one",
  skewer: "skewers, where a big piece must move and leave the one behind it",
  discoveredAttack: "attacks that appear when a piece steps aside",
  promotion: "pawns that are close to becoming a queen",
};

/** @param {number[]} values */
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** @param {number} value */
const short = (value) => `${Number(value.toFixed(1))}`.replace("-", "−");

/** @param {string} id @param {string} finding @param {SVGElement | false} plot */
function fill(id, finding, plot) {
  byId(id).replaceChildren(element("p", { class: "finding" }, finding), plot || "");
  byId(`${id}-key`).hidden = !plot;
}

/** @param {GamePoint[]} games */
function showPieces(games) {
  if (!games.length) return fill("pieces", "No game has been played far enough yet.", false);
  const lost = games.map((game) => game.lost.length);
  const span = Math.min(Math.floor(games.length / 2), MOST);
  let finding = `${counted(lost.reduce((a, b) => a + b), "piece")} lost in ${counted(games.length, "game")}. It is too early to see a trend.`;
  if (span >= FEWEST) {
    const [first, last] = [mean(lost.slice(0, span)), mean(lost.slice(-span))];
    const luck = 1.65 * Math.sqrt((first + last) / span); // Poisson counts differ by more one time in ten
    const trend = first - last > luck ? "Fewer than at first" : last - first > luck ? "More than at first" : "No clear change";
    finding = `${trend}: ${short(last)} a game in the latest ${span} games, against ${short(first)} in the first ${span}.`;
  }
  const points = games.map(({ date, lost }) => ({ date, value: lost.length, title: lost.join(", ") || "none" }));
  const line = span < FEWEST ? [] : lost.map((_, i) => mean(lost.slice(Math.max(0, i + 1 - span), i + 1)));
  byId("average").textContent = line.length ? `The line is the average of the last ${span}.` : "";
  fill("pieces", finding, chart(points, { label: `Pieces lost in each game. ${finding}`, step: 1, from: 0, line }));
}

/** @param {number[]} values */
function change(values) {
  const [first, last] = [values[0], values[values.length - 1]].map((value) => Number(value.toFixed(1)));
  if (values.length === 1) return short(last);
  return `${short(last)}, ${last === first ? "the same as" : `${last > first ? "up" : "down"} from ${short(first)}`} at first`;
}

/** @param {Records["/api/progress"]["ratings"]} ratings @param {number} start */
function showRatings(ratings, start) {
  if (!ratings.length) return fill("rating", "No puzzle rating yet.", false);
  const finding = `The rating is ${change([start, ...ratings.map(({ rating }) => rating)])}.`;
  const points = ratings.map(({ date, rating }) => ({ date, value: rating, title: `${rating}` }));
  fill("rating", finding, chart(points, { label: `Puzzle rating. ${finding}`, step: 50 }));
}

/** @param {GamePoint[]} games */
function showLevels(games) {
  if (!games.length) return fill("level", "No game has been played far enough yet.", false);
  const finding = `The latest game was at level ${change(games.map(({ level }) => level))}.`;
  const points = games.map(({ date, level, result }) => ({ date, value: level, mark: result, title: `level ${short(level)}, ${result}` }));
  const kinds = /** @type {const} */ (["won", "drawn", "lost", "unfinished"]);
  byId("marks").replaceChildren(...kinds.map((kind) => element("span", {}, symbol(kind), ` ${kind}`)));
  fill("level", finding, chart(points, { label: `Level and result of each game. ${finding}`, step: 1, from: 0 }));
}

/** @param {Pupil} child @param {number} atOnce */
function showChild(child, atOnce) {
  document.title = `${child.name}: chess progress`;
  byId("name").textContent = child.name;
  const games = child.games ? `${counted(child.games, "game")}: ${results(child)}.` : "No games yet.";
  const puzzles = child.puzzles ? `${child.solved} of ${counted(child.puzzles, "puzzle")} solved, ${atOnce} at the first try.` : "No puzzles yet.";
  byId("totals").textContent = `${games} ${puzzles} ${child.last_played && `Last played on ${day(child.last_played)}.`}`;
  byId("next").hidden = !child.practise;
  byId("practise").textContent = `${PRACTICE[child.practise] ?? plain(child.practise)}.`;
}

async function show() {
  const name = new URLSearchParams(location.search).get("name") ?? "";
  try {
    const { child, games, ratings, first_rating, solved_at_once } = await stored("/api/progress", name);
    showChild(child, solved_at_once);
    showPieces(games);
    showRatings(ratings, first_rating);
    showLevels(games);
    byId("sheet").hidden = byId("print").hidden = false;
    showEffects(await stored("/api/child", name));
    byId("for-teacher").hidden = false;
  } catch (error) {
    byId("summary").textContent = `Cannot show this page: ${reason(error)}`;
  }
}

byId("print").addEventListener("click", () => print());
show();
