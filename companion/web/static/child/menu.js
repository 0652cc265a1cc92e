// Picking who plays, how strong the buddy is, which side, and a game or an exercise.
import { byId, controlById, element } from "../shared/dom.js";
import { get, onRefusal } from "../shared/link.js";
import { childName, word } from "../shared/words.js";
/** @import { Link } from "../shared/link.js" */

/**
 * @typedef {HTMLFormControlsCollection & Record<"level" | "side" | "what", RadioNodeList>
 *   & { typed: HTMLInputElement, exercise: HTMLSelectElement }} Fields
 */

/** @param {string} name @param {string | number} value @param {string} label */
const choice = (name, value, label) =>
  element("label", { class: "choice" }, element("input", { type: "radio", name, value }), element("span", {}, label));

export class Menu {
  #link;
  #form = /** @type {HTMLFormElement & { elements: Fields }} */ (byId("menu-form"));
  /** @type {number | null} */
  #level = null; // as last picked on this page

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    const { elements } = this.#form;
    const levels = Array.from({ length: 10 }, (_, i) => choice("level", i + 1, `${i + 1}`));
    byId("levels").append(choice("level", 0, word("menu_automatic")), ...levels);
    elements.typed.placeholder = word("menu_name");
    this.#form.addEventListener("input", ({ target }) => this.#exclude(/** @type {HTMLInputElement} */ (target)));
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    this.#form.addEventListener("keydown", (event) => event.key === "Escape" && this.#show(false));
    byId("menu-cancel").addEventListener("click", () => this.#show(false));
    /** @type {string | undefined} */
    let uid;
    link.on(["game", "link"], ({ game }) => {
      if (game?.uid !== uid || game?.paused || !link.connected) this.#show(false);
      uid = game?.uid;
    });
    onRefusal(link, ({ text }) => (byId("menu-note").textContent = text));
  }

  async open() {
    const { game, options } = this.#link.state;
    if (!game) return;
    const { elements } = this.#form;
    const menu = await get("/api/menu").catch((error) => ({ children: [], exercises: [], problem: `${error.message}` }));
    const names = [...new Set(["guest", ...menu.children, game.child])];
    byId("names").replaceChildren(...names.map((name) => choice("child", name, childName(name))));
    const exercises = [{ id: "", title: word("menu_exercise") }, ...menu.exercises];
    elements.exercise.replaceChildren(...exercises.map(({ id, title }) => element("option", { value: id }, title)));
    this.#form.reset();
    this.#radios("child")[names.indexOf(game.child)].checked = true;
    elements.level.value = `${this.#level ?? options.level}`;
    elements.side.value = game.side;
    this.#exclude(this.#radios("what")[0]);
    const endsGame = !game.untouched && game.status !== "over";
    byId("menu-note").textContent = "problem" in menu ? menu.problem : endsGame ? word("menu_ends_game") : "";
    this.#show(true);
    this.#radios("child").find((radio) => radio.checked)?.focus();
  }

  /** @param {string} name */
  #radios(name) {
    return [...this.#form.querySelectorAll("input")].filter((input) => input.name === name);
  }

  // Not a modal dialog, which would block the stop button.
  /** @param {boolean} open */
  #show(open) {
    byId("menu").hidden = !open;
    byId("play").inert = open;
  }

  // A name is either typed or picked, and an exercise excludes a whole game: setting one clears the other.
  /** @param {{ name: string, value: string }} changed */
  #exclude(changed) {
    const { elements } = this.#form;
    /** @param {string} name @param {boolean} first */
    const pick = (name, first) => this.#radios(name).forEach((radio, i) => (radio.checked = first && i === 0));
    if (changed.name === "typed") pick("child", !changed.value.trim());
    if (changed.name === "child") elements.typed.value = "";
    if (changed.name === "exercise") pick("what", !changed.value);
    if (changed.name === "what") elements.exercise.value = "";
    controlById("sides").disabled = Boolean(elements.exercise.value || elements.what.value); // an exercise sets the side
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    event.preventDefault();
    const picked = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(this.#form)));
    this.#level = Number(picked.level);
    this.#link.send({
      type: "setup",
      child: picked.child ?? picked.typed,
      level: this.#level,
      side: picked.side,
      exercise: picked.exercise || picked.what,
    });
  }
}
