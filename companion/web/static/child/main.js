// The child's page.
import { Calibration } from "../shared/calibration.js";
import { Captions } from "../shared/captions.js";
import { Cat } from "../shared/cat.js";
import { showClock } from "../shared/clock.js";
import { byId, controlById } from "../shared/dom.js";
import { Link, onRefusal } from "../shared/link.js";
import { showSafety } from "../shared/safety.js";
import { childName, translatePage, word } from "../shared/words.js";
import { Menu } from "./menu.js";
import { Questions } from "./questions.js";
import { showResult } from "./result.js";
import { Table } from "./table.js";
import { toast } from "./toast.js";
/** @import { Game } from "../shared/protocol.d.ts" */

translatePage();
const link = new Link("child");
const table = new Table(link);
const questions = new Questions(link);
const menu = new Menu(link);
const replay = table.replay.bind(table);
new Cat(byId("cat")).follow(link);
new Captions(byId("captions"), link, { replay, without: "review" });
showSafety(link);
showClock(link, byId("clock"), byId("clock-digits"));
showResult(link, replay);

let looked = 0;
const calibration = new Calibration(link, (step) => {
  const lasts = ["robot", "board"].includes(step) ? 15 : 3;
  document.body.dataset.look = step;
  toast(word(`calibrate_${step}`), lasts);
  clearTimeout(looked);
  looked = setTimeout(() => delete document.body.dataset.look, lasts * 1000);
});

/** @param {Game} game */
function status(game) {
  if (game.status === "over" || game.status === "offer") return game.status;
  if (game.scripted) return "scripted";
  return game.status !== "child" ? "thinking" : game.check ? "check" : "child";
}

link.on(["game", "camera", "link"], ({ game, options, camera }) => {
  if (!game) return;
  const awake = link.connected && !game.paused;
  const playing = awake && game.status !== "over" && !game.scripted;
  byId("status").dataset.status = status(game);
  byId("status").textContent = word(`status_${status(game)}`);
  byId("who").hidden = options.locked; // in a study the name is a code
  byId("who-name").textContent = childName(game.child);
  byId("who-level").textContent = word("level", { level: game.level });
  byId("goal").hidden = !game.goal;
  byId("goal-text").textContent = game.goal;
  byId("retry").hidden = !game.exercise || game.untouched || options.locked;
  byId("hint").hidden = !options.hints;
  byId("new-game").hidden = options.locked;
  byId("calibrate").hidden = !camera.on;
  controlById("hint").disabled = !playing || game.status !== "child";
  for (const id of ["draw", "resign"]) controlById(id).disabled = !playing;
  for (const id of ["who", "new-game", "again", "retry"]) controlById(id).disabled = !awake;
});

onRefusal(link, ({ code }) => toast(word(`refused_${code}`) || word("refused_other")));
for (const id of ["who", "new-game", "again"]) byId(id).addEventListener("click", () => menu.open());
byId("hint").addEventListener("click", () => link.command("hint"));
byId("draw").addEventListener("click", () => link.command("draw"));
byId("retry").addEventListener("click", () => {
  const { game } = link.state;
  if (game) link.send({ type: "setup", exercise: game.exercise, level: game.level });
});
byId("resign").addEventListener("click", () => questions.confirmResigning());
byId("calibrate").addEventListener("click", () => calibration.start());
link.open();
