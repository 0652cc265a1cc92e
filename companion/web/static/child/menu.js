// Picking who plays, how strong the buddy is, which side, and a game or an exercise.
import { byId, element } from "../shared/dom.js";
import { get, onRefusal } from "../shared/link.js";
import { childName, word } from "../shared/words.js";

const choice = (name, value, label) =>
  element("label", { class: "choice" }, element("input", { type: "radio", name, value }), element("span", {}, label));

export class Menu {
  #link;
  #form = byId("menu-form");
  #level = null; // as last picked on this page

  constructor(link) {
    this.#link = link;
    const { elements } = this.#form;
    const levels = Array.from({ length: 10 }, (_, i) => choice("level", i + 1, `${i + 1}`));
    byId("levels").append(choice("level", 0, word("menu_automatic")), ...levels);
    elements.typed.placeholder = word("menu_name");
    this.#form.addEventListener("input", ({ target }) => this.#exclude(target));
    this.#form.addEventListener("submit", (event) => this.#submit(event));
    this.#form.addEventListener("keydown", (event) => event.key === "Escape" && this.#show(false));
    byId("menu-cancel").addEventListener("click", () => this.#show(false));
    let uid;
    link.on("game link", ({ game }) => {
      if (game?.uid !== uid || game?.paused || !link.connected) this.#show(false);
      uid = game?.uid;
    });
    onRefusal(link, ({ text }) => (byId("menu-note").textContent = text));
  }

  async open() {
    const { game, options } = this.#link.state;
    const { elements } = this.#form;
    const menu = await get("/api/menu").catch((error) => ({ children: [], exercises: [], problem: error.message }));
    const names = [...new Set(["guest", ...menu.children, game.child])];
    byId("names").replaceChildren(...names.map((name) => choice("child", name, childName(name))));
    const exercises = [{ id: "", title: word("menu_exercise") }, ...menu.exercises];
    elements.exercise.replaceChildren(...exercises.map(({ id, title }) => element("option", { value: id }, title)));
    this.#form.reset();
    this.#form.querySelectorAll("[name=child]")[names.indexOf(game.child)].checked = true;
    elements.level.value = this.#level ?? options.level;
    elements.side.value = game.side;
    this.#exclude(elements.what[0]);
    const endsGame = !game.untouched && game.status !== "over";
    byId("menu-note").textContent = menu.problem ?? (endsGame ? word("menu_ends_game") : "");
    this.#show(true);
    this.#form.querySelector(":checked").focus();
  }

  // It is no modal dialog, since the stop button must stay within reach.
  #show(open) {
    byId("menu").hidden = !open;
    byId("play").inert = open;
  }

  // A typed name replaces a picked one, and an exercise a whole game; and the other way round.
  #exclude(changed) {
    const { elements } = this.#form;
    const pick = (name, first) => this.#form.querySelectorAll(`[name=${name}]`).forEach((radio, i) => (radio.checked = first && i === 0));
    if (changed.name === "typed") pick("child", !changed.value.trim());
    if (changed.name === "child") elements.typed.value = "";
    if (changed.name === "exercise") pick("what", !changed.value);
    if (changed.name === "what") elements.exercise.value = "";
    byId("sides").disabled = Boolean(elements.exercise.value || elements.what.value); // an exercise has its own
  }

  #submit(event) {
    event.preventDefault();
    const picked = Object.fromEntries(new FormData(this.#form));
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
