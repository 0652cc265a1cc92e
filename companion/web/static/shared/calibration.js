// Gaze calibration: the child looks at the buddy, then at the board. The page that starts it sends each step.
/** @import { Link } from "./link.js" */
/** @import { Camera } from "./protocol.d.ts" */

const READ_MS = 1500; // time for the child to read the request before the face is measured
const PATIENCE_MS = 15000;

export class Calibration {
  #link;
  #announce;
  /** @type {"robot" | "board" | null} */
  #step = null;
  #sent = false;
  #timer = 0;

  // `announce` gets each step and the result, even if another page started the calibration.
  /** @param {Link} link @param {(step: "robot" | "board" | "done" | "failed") => void} announce */
  constructor(link, announce) {
    this.#link = link;
    this.#announce = announce;
    let known = "";
    link.on("camera", ({ camera }, reconnected) => {
      if (camera.calibration !== known && !reconnected) this.#hear(camera.calibration);
      known = camera.calibration;
    });
  }

  start() {
    this.#ask("robot");
  }

  /** @param {"robot" | "board"} step */
  #ask(step) {
    clearTimeout(this.#timer);
    [this.#step, this.#sent] = [step, false];
    this.#announce(step);
    this.#timer = setTimeout(() => {
      this.#sent = this.#link.command("calibrate", step);
      this.#timer = setTimeout(() => this.#finish("failed"), PATIENCE_MS);
    }, READ_MS);
  }

  /** @param {Camera["calibration"]} state */
  #hear(state) {
    if (this.#step && !this.#sent) return;
    if (state === "robot_done" && this.#step) this.#ask("board");
    else if (state === "robot_done") this.#announce("board");
    else if (state === "board_done") this.#finish("done");
    else if (state === "failed") this.#finish("failed");
    else if (state) this.#announce(state);
  }

  /** @param {"done" | "failed"} result */
  #finish(result) {
    clearTimeout(this.#timer);
    this.#step = null;
    this.#announce(result);
  }
}
