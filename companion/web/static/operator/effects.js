// Each strategy's effect over no strategy, as a table.
import { byId, element } from "../shared/dom.js";
import { plain, row, signed } from "./format.js";
/** @import { Effect, Effects } from "./routes.d.ts" */

export const VERDICTS = {
  helps: "Helps",
  harms: "Makes it worse",
  unclear: "No clear effect",
  too_little: "Too little to compare",
  no_controls: "Not measured",
};

/** @param {Effect} found */
export const interval = ({ effect, low, high }) => (effect === null ? "–" : `${signed(effect)} (${signed(low)} to ${signed(high)})`);

/** Fills the element `effects`. @param {Effects} report */
export function showEffects({ effects, advice }) {
  const titles = ["Strategy", "Finding", "Effect (95% interval)", "Turns with it", "Without"];
  const rows = Object.entries(effects).map(([name, found]) => {
    const source = found.controls_from ? ` ${found.controls_from}` : "";
    return row([plain(name), VERDICTS[found.verdict], interval(found), found.given, `${found.controls}${source}`], { title: found.text });
  });
  const head = element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", {}, title))));
  const table = rows.length > 0 && element("table", {}, head, element("tbody", {}, ...rows));
  byId("effects").replaceChildren(table || "", element("p", { class: "note" }, advice));
}
