// The alert on lasting distress: a banner, the tab's title, and a sound until it is silenced.
import { byId } from "../shared/dom.js";
/** @import { Link } from "../shared/link.js" */
/** @import { OperatorState } from "../shared/protocol.d.ts" */

/** @type {AudioContext} */
let audio;

function chime() {
  audio ??= new AudioContext();
  audio.resume();
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return; // no sound is allowed before a first click
  [880, 660, 880].forEach((frequency, i) => {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
    tone.start(audio.currentTime + 0.2 * i);
    tone.stop(audio.currentTime + 0.2 * i + 0.17);
  });
}

/** @param {Link<OperatorState>} link */
export function followDistress(link) {
  const title = document.title;
  let timer = 0;
  link.on("distress", ({ distress }) => {
    if (distress === !byId("distress").hidden) return;
    byId("distress").hidden = !distress;
    document.title = distress ? "The child seems upset!" : title;
    clearInterval(timer);
    if (!distress) return;
    chime();
    timer = setInterval(chime, 3000);
  });
  byId("silence").addEventListener("click", () => clearInterval(timer));
  byId("test-sound").addEventListener("click", chime);
}
