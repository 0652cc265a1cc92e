// Calibration: the child looks at the buddy, then at the board. The page that starts it leads it.

const READ_MS = 1500; // to read the request before the face is measured
const PATIENCE_MS = 15000;

export class Calibration {
  #link;
  #announce;
  #step = null;
  #sent = false;
  #timer;

  // `announce` is told robot, board, done or failed; also of a calibration that another page leads.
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

  #ask(step) {
    clearTimeout(this.#timer);
    [this.#step, this.#sent] = [step, false];
    this.#announce(step);
    this.#timer = setTimeout(() => {
      this.#sent = this.#link.command("calibrate", step);
      this.#timer = setTimeout(() => this.#finish("failed"), PATIENCE_MS);
    }, READ_MS);
  }

  #hear(state) {
    if (this.#step && !this.#sent) return;
    if (state === "robot_done" && this.#step) this.#ask("board");
    else if (state === "robot_done") this.#announce("board");
    else if (state === "board_done") this.#finish("done");
    else if (state === "failed") this.#finish("failed");
    else if (state) this.#announce(state);
  }

  #finish(result) {
    clearTimeout(this.#timer);
    this.#step = null;
    this.#announce(result);
  }
}
