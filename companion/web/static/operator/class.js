// The teacher's view of the class.
import { byId, element } from "../shared/dom.js";
import { VERDICTS, interval, showEffects } from "./effects.js";
import { counted, plain, results, row } from "./format.js";
import { reason, stored } from "./store.js";
/** @import { Effect, Pupil } from "./routes.d.ts" */

const REFRESH_MS = 10000;
let shown = "";

/** @param {Record<string, Effect>} effects */
function helps(effects = {}) {
  const all = Object.entries(effects);
  const clear = all.filter(([, { verdict }]) => verdict === "helps" || verdict === "harms");
  if (clear.length) return clear.map(([name, found]) => `${plain(name)} ${VERDICTS[found.verdict].toLowerCase()}: ${interval(found)}`).join("; ");
  const vague = /** @type {const} */ (["unclear", "too_little"]).find((verdict) => all.some(([, found]) => found.verdict === verdict));
  return VERDICTS[vague ?? "no_controls"];
}

/** @param {Pupil} child @param {Record<string, Effect>} effects */
function pupil(child, effects) {
  const link = element("a", { href: `/progress?${new URLSearchParams({ name: child.name })}` }, child.name);
  const puzzles = child.puzzles ? `${child.solved} of ${child.puzzles}` : "–";
  return row([link, child.games, results(child) || "–", puzzles, child.strength < 1 ? child.strength : child.level, plain(child.practise), helps(effects), child.last_played || "–"]);
}

async function refresh() {
  try {
    const [children, report] = await Promise.all([stored("/api/class"), stored("/api/effects")]);
    byId("summary").textContent = children.length ? counted(children.length, "pupil") : "No one has played under a name yet.";
    // Left alone when nothing changed, so that a link keeps its focus.
    const latest = JSON.stringify([children, report]);
    if (latest === shown) return;
    shown = latest;
    byId("pupils").replaceChildren(...children.map((child) => pupil(child, report.children[child.name])));
    showEffects(report);
  } catch (error) {
    byId("summary").textContent = `Cannot read the class: ${reason(error)}`;
  }
}

refresh();
setInterval(refresh, REFRESH_MS);
