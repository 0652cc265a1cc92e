// How the child seems, and what the buddy feels.
import { byId, element, shape } from "../shared/dom.js";
import { fixed, plain, row, signed } from "./format.js";
/** @import { OperatorState } from "../shared/protocol.d.ts" */

const SPAN_SECONDS = 120;

/** @param {OperatorState} state */
export function showValence({ valence }) {
  byId("valence").textContent = fixed(valence?.p);
  const sources = !valence
    ? "No reading yet. With no camera there is one after each move."
    : valence.face
      ? `Face ${fixed(valence.from_face)} (confidence ${fixed(valence.confidence)}), game ${fixed(valence.from_game)}`
      : "No face: from the game alone";
  byId("valence-why").textContent = sources;
  const points = (valence?.history ?? []).map(([age, p, face]) => ({ x: 480 * (1 - age / SPAN_SECONDS), y: 100 * (1 - p), face }));
  const dots = points.map(({ x, y, face }) => shape("circle", { cx: x, cy: y, r: 2, class: face ? "face" : "game" }));
  const line = shape("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  byId("valence-plot").replaceChildren(line, ...dots);
}

/** @param {OperatorState} state */
export function showConcern({ concern }) {
  const words = { "": "", upset: "The buddy has noticed that the child looks upset.", away: "The buddy has noticed that the child is looking away." };
  byId("concern").textContent = words[concern];
}

/** @param {OperatorState} state */
export function showEmotion({ emotion }) {
  byId("emotion").textContent = plain(emotion?.name);
  byId("mood").textContent = signed(emotion?.mood);
  byId("sensation").textContent = plain(emotion?.sensation);
  const feelings = (emotion?.feelings ?? []).map(({ name, intensity, why }) =>
    row([plain(name), element("meter", { value: intensity, title: fixed(intensity) }), why]),
  );
  byId("feelings").replaceChildren(...feelings);
}
