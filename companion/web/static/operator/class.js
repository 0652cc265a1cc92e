// The teacher's view of the class.
import { byId, element } from "../shared/dom.js";
import { get } from "../shared/link.js";
import { plain, row, signed } from "./format.js";
/** @import { ChildSummary } from "../shared/protocol.d.ts" */

const REFRESH_MS = 10000;
const RESULTS = /** @type {const} */ (["wins", "draws", "losses"]);

/** @param {ChildSummary} child */
function results(child) {
  const parts = RESULTS.filter((name) => child[name]).map((name) => {
    const part = element("span", { class: name, title: name }, `${child[name]}`);
    part.style.flexGrow = `${child[name]}`;
    return part;
  });
  return element("div", { class: "results" }, ...parts);
}

/** @param {ChildSummary} child */
function helpsMost({ strategies }) {
  const [best] = Object.entries(strategies).filter(([, { pulls, mean }]) => pulls && mean > 0).sort((a, b) => b[1].mean - a[1].mean);
  return best ? `${plain(best[0])} (${signed(best[1].mean)} over ${best[1].pulls})` : "–";
}

async function refresh() {
  try {
    const children = await get("/api/class");
    /** @param {ChildSummary} child */
    const cells = (child) => [child.name, child.games, results(child), child.level, plain(child.practise), helpsMost(child), child.last_played];
    byId("pupils").replaceChildren(...children.map((child) => row(cells(child))));
    byId("summary").textContent = children.length ? `${children.length} on the list` : "No one has played yet.";
  } catch (error) {
    byId("summary").textContent = `Cannot read the class: ${error instanceof Error ? error.message : error}`;
  }
}

refresh();
setInterval(refresh, REFRESH_MS);
