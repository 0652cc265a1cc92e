// From the 13 joints, each -1 to 1, to the drawing. The cat's left is the viewer's right.
/** @import { Pose } from "./protocol.d.ts" */

const SIDES = /** @type {const} */ ([["left", 1], ["right", -1]]);

// Both lids of an eye. Half-shut lids alone look bored, so they slant with the brow, and a smiling
// eye narrows from below.
/** @param {number} openness @param {number} slant @param {number} smile */
function lids(openness, slant, smile) {
  const shut = Math.max(0, -openness);
  const meeting = Math.max(0, (shut - 0.7) / 0.3);
  const drop = shut * (1 - 0.75 * Math.max(0, smile) * (1 - meeting));
  /** @param {number} y @param {number} bow @param {number} tilt */
  const edge = (y, bow, tilt) => `M-44 ${y - tilt - bow / 2}Q0 ${y + 1.5 * bow} 44 ${y + tilt - bow / 2}`;
  const upper = edge(-35 - 10 * Math.max(0, openness) + 45 * drop, -9 + 24 * drop ** 2, 20 * slant * (1 - meeting));
  const squint = Math.max(0, smile) * (14 + 26 * shut) * (1 - Math.max(0, openness));
  const lower = edge((47 - squint) * (1 - meeting) + 10 * meeting, -7 + 22 * meeting, 0);
  return `${upper}V-70H-44Z${lower}V70H-44Z`;
}

/** @param {Pose} pose @param {number} speaking */
function mouth(pose, speaking) {
  /** @param {"left" | "right"} side */
  const corner = (side) => (pose[`lip_upper_${side}`] + pose[`lip_lower_${side}`]) / 2;
  const smile = (corner("left") + corner("right")) / 2;
  const gap = (pose.lip_lower_left + pose.lip_lower_right - pose.lip_upper_left - pose.lip_upper_right) / 2;
  const open = Math.min(1, Math.sqrt(Math.max(0, gap - 0.06)) * (0.9 + 0.4 * Math.max(0, smile)) + speaking * 0.55);
  const half = 33 + 11 * Math.max(0, smile) + 6 * Math.min(0, smile) - 12 * open * (1 - Math.abs(smile));
  const middle = 225 - 3 * Math.min(0, smile);
  const [leftY, rightY] = SIDES.map(([side]) => 228 - (corner(side) > 0 ? 15 : 21) * corner(side));
  const dip = middle + (smile > 0 ? 13 + 5 * smile : 13 - 22 * Math.sqrt(-smile));
  const [leftX, rightX] = [200 + half, 200 - half];
  const upper = `M${rightX} ${rightY}Q${200 - half / 2} ${dip} 200 ${middle}Q${200 + half / 2} ${dip} ${leftX} ${leftY}`;
  const jaw = 240 + 40 * open;
  const lower = open > 0.06 ? `C${leftX - 5} ${jaw} ${rightX + 5} ${jaw} ${rightX} ${rightY}Z` : "";
  return { smile, inside: lower && upper + lower, outline: `${upper}${lower}M200 214V${middle}`, tongue: 242 + 25 * open };
}

/** @param {Record<string, Element>} parts @param {Pose} pose @param {number} speaking @param {number} blink */
export function draw(parts, pose, speaking, blink) {
  /** @param {string} part @param {string} transform */
  const move = (part, transform) => parts[part].setAttribute("transform", transform);
  const lips = mouth(pose, speaking);
  for (const [side, sign] of SIDES) {
    const openness = pose[`lid_${side}`];
    const brow = pose[`brow_${side}`];
    parts[`lid-${side}`].setAttribute("d", lids(openness - blink * (1 + openness), sign * brow * (1 - Math.max(0, lips.smile)), lips.smile));
    move(`eye-${side}`, `translate(${11 * pose[`eye_${side}`] - 2 * sign} ${1 - 13 * pose.eyes_tilt}) scale(${1 - 0.1 * Math.max(0, openness)})`);
    move(`brow-${side}`, `translate(${200 + 57 * sign} ${108 - 9 * Math.max(0, openness) - (brow > 0 ? 3 : 12) * brow}) rotate(${sign * (4 + (brow > 0 ? 22 : 38) * brow)})`);
    const droop = 20 * Math.max(0, -lips.smile) - 6 * Math.max(0, openness) + 5 * Math.abs(brow);
    move(`ear-${side}`, `rotate(${sign * droop} ${200 + 72 * sign} 116)`);
  }
  parts.mouth.setAttribute("d", lips.outline);
  for (const part of ["mouth-inside", "mouth-clip"]) parts[part].setAttribute("d", lips.inside);
  parts.tongue.setAttribute("cy", `${lips.tongue}`);
  parts.cheeks.setAttribute("opacity", `${0.35 + 0.4 * lips.smile}`);
  move("head", `translate(${12 * pose.body} ${-7 * pose.neck}) rotate(${6 * pose.body} 200 270)`);
  move("face", `translate(${15 * pose.body} ${-7 * pose.neck})`);
  move("body", `translate(${4 * pose.body} 0)`);
  move("tail", `rotate(${lips.smile > 0 ? -12 * lips.smile : -14 * lips.smile} 270 342)`);
}
