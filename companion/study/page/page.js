// One sentence at a time: the welcome, a practice item, the items, and thanks.
import { createVoice } from "./voice.js";
/** @import { Form } from "./form.d.ts" */

/** @typedef {{ text: string, rated?: boolean, id?: string, answer?: number | null }} Step */

/** @param {string} id */
const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const next = /** @type {HTMLButtonElement} */ ($("next"));
/** @type {Form} */
const form = await (await fetch("form")).json();
const voice = createVoice(form.language, form.spoken);
const practice = form.practice ? [{ text: form.practice, rated: true }] : [];
/** @type {Step[]} */
const items = form.items.map((item) => ({ ...item, rated: true, answer: form.given[item.id] }));
/** @type {Step[]} */
const steps = [{ text: form.welcome }, ...practice, ...items, { text: form.thanks }];
const last = steps.length - 2;

// After a reload or a crash, go on from the first item that is still open.
const open = items.find((item) => item.answer === undefined) ?? items[items.length - 1];
let at = Object.keys(form.given).length ? steps.indexOf(open) : 0;
let reading = false;
let saving = Promise.resolve(true);
let leaving = false;

// Requests go one after another, so that the last tap is the one that is kept.
/** @param {"answer" | "finish"} path @param {{ item?: string, answer?: number | null }} fields */
function post(path, fields) {
  saving = saving.then(async () => {
    const body = JSON.stringify({ form: form.form, ...fields });
    const response = await fetch(path, { method: "POST", body }).catch(() => null);
    $("problem").textContent = response?.ok ? "" : form.not_saved;
    return Boolean(response?.ok);
  });
  return saving;
}

/** @param {Step} step */
const save = (step) => !step.id || post("answer", { item: step.id, answer: step.answer ?? null });

function show() {
  const step = steps[at];
  const done = at > last;
  const number = items.indexOf(step) + 1;
  $("step").textContent = number ? `${number} / ${items.length}` : step.rated ? form.practice_label : "";
  Object.assign($("progress"), { max: items.length + 1, value: done ? items.length + 1 : number });
  $("text").textContent = step.text;
  $("scale").hidden = $("skip").hidden = !step.rated;
  $("back").hidden = at === 0 || done;
  next.hidden = done;
  next.textContent = form.buttons[at === 0 ? "start" : at === last ? "finish" : "next"];
  next.disabled = Boolean(step.rated && !step.answer);
  $("read").hidden = done || !voice.available();
  for (const input of $("scale").querySelectorAll("input")) input.checked = Number(input.value) === step.answer;
  $("text").focus();
  if (reading) voice.say(step.text);
}

/** @param {boolean} skip */
async function forward(skip) {
  if (leaving) return;
  leaving = true;
  if (skip) steps[at].answer = null;
  if ((await save(steps[at])) && (at < last || (await post("finish", {})))) at += 1;
  leaving = false;
  show();
}

form.answers.forEach((words, index) => {
  const input = Object.assign(document.createElement("input"), { type: "radio", name: "answer", value: index + 1 });
  const number = Object.assign(document.createElement("b"), { textContent: index + 1, ariaHidden: "true" });
  const label = document.createElement("label");
  label.append(input, number, words);
  input.addEventListener("change", () => {
    steps[at].answer = index + 1;
    next.disabled = false;
    save(steps[at]);
    if (reading) voice.say(words);
  });
  $("scale").append(label);
});

document.documentElement.lang = form.language;
$("child").textContent = form.child;
$("back").textContent = form.buttons.back;
$("skip").textContent = form.buttons.skip;
$("read-label").textContent = form.buttons.read;
next.addEventListener("click", () => forward(false));
// A double click would otherwise skip an item that the child never saw.
$("skip").addEventListener("click", (event) => event.detail < 2 && forward(true));
$("back").addEventListener("click", () => {
  if (leaving) return;
  at -= 1;
  show();
});
$("read").addEventListener("click", () => {
  reading = !reading;
  $("read").ariaPressed = String(reading);
  if (reading) voice.say(steps[at].text);
  else voice.hush();
});
globalThis.speechSynthesis?.addEventListener("voiceschanged", () => {
  $("read").hidden = at > last || !voice.available();
});
show();
