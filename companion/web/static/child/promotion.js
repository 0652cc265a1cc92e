// Asks what a pawn becomes.
import { byId, element } from "../shared/dom.js";
import { pieceImage } from "../shared/squares.js";
import { word } from "../shared/words.js";
/** @import { Side } from "../shared/protocol.d.ts" */

const veil = byId("promotion");

export function closePromotion() {
  veil.hidden = true;
}

/** @param {string[]} moves @param {Side} side @param {(uci: string) => void} play */
export function askPromotion(moves, side, play) {
  const choices = [..."qrbn"].map((letter) => {
    const piece = side[0] + letter;
    const click = () => {
      closePromotion();
      play(moves[0].slice(0, 4) + letter);
    };
    return element("button", { "data-promote": letter, click }, element("img", { src: pieceImage(piece), alt: word(`piece_${piece}`) }));
  });
  byId("promotion-choices").replaceChildren(...choices);
  veil.hidden = false;
  choices[0].focus();
}

// The tap that opened this dialog ends in a click on it, so a click counts only if the press was here too.
let pressed = false;
veil.addEventListener("pointerdown", () => (pressed = true));
veil.addEventListener("click", (event) => {
  if (event.detail > 0 && !pressed) event.stopPropagation();
  pressed = false;
}, { capture: true });
byId("promotion-cancel").addEventListener("click", closePromotion);
veil.addEventListener("keydown", (event) => event.key === "Escape" && closePromotion());
