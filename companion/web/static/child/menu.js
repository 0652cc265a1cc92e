// The menu, in two steps: who plays, and then that child's unfinished game, level and side, or an exercise.
import { byId, controlById, element } from "../shared/dom.js";
import { get, onRefusal } from "../shared/link.js";
import { childName, word } from "../shared/words.js";
import { Names } from "./names.js";
/** @import { Link } from "../shared/link.js" */
/** @import { Player, SetupFields } from "../shared/protocol.d.ts" */
/** @import { Starter } from "./starter.js" */

/**
 * @typedef {HTMLFormControlsCollection & Record<"level" | "side" | "what", RadioNodeList>
 *   & { exercise: HTMLSelectElement }} Fields
 */

/** @param {number} value @param {string} label */
const levelChoice = (value, label) =>
  element("label", { class: "choice" }, element("input", { type: "radio", name: "level", value }), element("span", {}, label));

/** @param {string} text */
function note(text) {
  for (const id of ["who-note", "menu-note"]) byId(id).textContent = text;
}

export class Menu {
  #link;
  #starter;
  #form = /** @type {HTMLFormElement & { elements: Fields }} */ (byId("menu-form"));
  #names = new Names((name) => this.#pick(name));
  /** @type {Player | undefined} */
  #player;
  /** @type {SetupFields} */
  #last = {}; // as last picked on this page
  #shows = 0; // counts the steps shown, so that a slow answer for an earlier one is dropped

  /** @param {Link} link @param {Starter} starter */
  constructor(link, starter) {
    this.#link = link;
    this.#starter = starter;
    const levels = Array.from({ length: 10 }, (_, i) => levelChoice(i + 1, `${i + 1}`));
    byId("levels").append(levelChoice(0, word("menu_automatic")), ...levels);
    this.#form.addEventListener("input", ({ target }) => this.#exclude(/** @type {HTMLInputElement} */ (target)));
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    const back = () => (link.state.game?.nameless ? this.askWho() : this.#show(""));
    byId("menu").addEventListener("keydown", (event) => event.key === "Escape" && back());
    for (const id of ["who-cancel", "menu-cancel"]) byId(id).addEventListener("click", back);
    byId("someone-else").addEventListener("click", () => this.askWho());
    byId("go-on").addEventListener("click", () => starter.start({ resume: this.#player?.unfinished?.uid }));
    let known = "";
    link.on(["game", "link"], ({ game }) => {
      const now = [game?.uid, game?.nameless, game?.paused, link.connected].join();
      if (now === known) return;
      known = now;
      if (game?.nameless && !game.paused && link.connected) this.askWho();
      else this.#show("");
    });
    onRefusal(link, ({ text }) => note(text));
  }

  async askWho() {
    const { game } = this.#link.state;
    if (!game) return;
    this.#names.clear();
    byId("who-cancel").hidden = game.nameless;
    const shows = this.#show("who-form");
    const children = await this.#load();
    if (shows === this.#shows) this.#names.show([...new Set([game.child, ...children])].filter((name) => name !== "guest"));
  }

  // For the child who has just played. A guest has no stored choice, so keeps the one made here.
  async playAgain() {
    const { game } = this.#link.state;
    if (!game) return;
    await Promise.all([this.#load(), this.#askWhat(game.child, this.#last.child === game.child ? this.#last : {})]);
  }

  // Fills in the exercises, and gives the children's names.
  async #load() {
    const menu = await get("/api/menu").catch((error) => note(error.message));
    const exercises = [{ id: "", title: word("menu_exercise") }, ...(menu?.exercises ?? [])];
    this.#form.elements.exercise.replaceChildren(...exercises.map(({ id, title }) => element("option", { value: id }, title)));
    return menu?.children ?? [];
  }

  /** @param {string} name */
  #pick(name) {
    const { game } = this.#link.state;
    if (game?.nameless && game.preset) this.#starter.start({ child: name });
    else this.#askWhat(name, {});
  }

  /** @param {string} name @param {SetupFields} picked */
  async #askWhat(name, picked) {
    const shows = ++this.#shows;
    const player = await get("/api/player", { child: name }).catch((error) => note(error.message));
    const { game } = this.#link.state;
    if (!player || !game || shows !== this.#shows) return;
    this.#player = player;
    if (player.unfinished) this.#starter.offered.add(player.unfinished.uid);
    const { elements } = this.#form;
    this.#form.reset();
    elements.level.value = `${picked.level ?? player.level}`;
    elements.side.value = picked.side ?? player.side;
    byId("menu-hello").textContent = word("menu_hello", { name: childName(player.name) });
    byId("go-on").hidden = !player.unfinished;
    byId("menu-start").classList.toggle("go", !player.unfinished);
    this.#show("menu-form");
    this.#exclude({ name: "what", value: "" });
  }

  // Not a modal dialog, which would block the stop button.
  /** @param {"who-form" | "menu-form" | ""} step */
  #show(step) {
    for (const id of ["who-form", "menu-form"]) byId(id).hidden = id !== step;
    byId("menu").hidden = !step;
    byId("play").inert = Boolean(step);
    note("");
    if (step) byId(step).focus();
    return ++this.#shows;
  }

  // An exercise excludes a whole game: setting one clears the other.
  /** @param {{ name: string, value: string }} changed */
  #exclude(changed) {
    const { elements } = this.#form;
    if (changed.name === "what") elements.exercise.value = "";
    if (changed.name === "exercise") {
      [...elements.what].forEach((radio, i) => (radio.checked = i === 0 && !changed.value));
    }
    const isExercise = Boolean(elements.exercise.value || elements.what.value);
    controlById("sides").disabled = isExercise; // it sets the side
    const { game } = this.#link.state;
    const inPlay = game && game.child === this.#player?.name && !game.exercise && !game.untouched && !game.outcome;
    note(!isExercise && (inPlay || this.#player?.unfinished) ? word("menu_ends_game") : "");
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const { level, side, exercise, what } = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.#form)));
    this.#last = { child: this.#player?.name, level: Number(level), side };
    this.#starter.start({ ...this.#last, exercise: exercise || what });
  }
}
