// The turns, each strategy's record, and the nodes' health.
import { byId, element } from "../shared/dom.js";
import { showEffects } from "./effects.js";
import { fixed, plain, row, signed } from "./format.js";
import { stored } from "./store.js";
/** @import { Link } from "../shared/link.js" */
/** @import { OperatorState } from "../shared/protocol.d.ts" */
/** @import { Records } from "./routes.d.ts" */

const STORE_MS = 1000; // time for the store to write a reward before it is read back

/** @param {OperatorState} state */
export function showTurns({ turns }) {
  const rows = turns.map((turn) => {
    const withheld = "withheld" in turn && turn.withheld;
    const strategy = withheld ? "withheld" : plain(turn.strategy) + (turn.overridden ? " (overridden)" : "");
    const valence = fixed(turn.valence) + (turn.face ? "" : " (no face)");
    const cells = [turn.ply, turn.move, turn.judgement, signed(turn.state), valence, plain(turn.emotion)];
    return row([...cells, strategy, signed(turn.reward), turn.said ?? ""]);
  });
  byId("turns").replaceChildren(...rows.reverse());
}

/** @param {Link<OperatorState>} link */
export function followStrategies(link) {
  /** @type {Records["/api/child"] | undefined} */
  let child;
  /** @type {string | undefined} */
  let name;
  let timer = 0;
  const show = () => {
    const { session, rewards = [] } = link.state;
    const records = new Map(Object.entries(child?.strategies ?? {}));
    const rewarded = [...records].filter(([, { pulls }]) => pulls > 0).map(([name]) => name);
    const rows = [...new Set([...(session?.strategies ?? []), ...rewarded])].map((name) => {
      const used = rewards.filter((reward) => reward.strategy === name);
      const known = used.map(({ reward }) => reward).filter((reward) => reward !== null);
      const mean = known.length ? known.reduce((a, b) => a + b) / known.length : null;
      const record = records.get(name);
      return row([plain(name), used.length, signed(mean), record?.pulls ?? 0, signed(record?.pulls ? record.mean : null)]);
    });
    byId("strategies").replaceChildren(...rows);
    showEffects(child ?? { effects: {}, advice: "Nothing is stored of this child yet." });
  };
  link.on("session", show);
  link.on(["rewards", "turns"], ({ game }, reconnected) => {
    if (game?.child !== name) child = undefined;
    const asked = (name = game?.child);
    show();
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const found = await stored("/api/child", asked).catch(() => child); // a child is stored from their first move
      if (asked === name) child = found;
      show();
    }, reconnected ? 0 : STORE_MS);
  });
}

/** @param {OperatorState} state */
export function showHealth({ health }) {
  const rows = health.map(({ node, level, text }) => {
    const says = level === "stale" ? "Has sent nothing for over 3 seconds" : text;
    return row([node, element("span", { class: `level ${level}` }, level), says], { "data-node": node });
  });
  const body = byId("health");
  // Left alone when nothing changed, so that an error's text can be selected and copied.
  if (rows.map((one) => one.textContent).join("") !== body.textContent) body.replaceChildren(...rows);
}
