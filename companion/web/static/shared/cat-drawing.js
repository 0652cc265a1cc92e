// From the 13 joints, each -1 to 1, to the drawing. The cat's left is the viewer's right.

const SIDES = [["left", 1], ["right", -1]];

// The edge of a lid, which bows with the eye when open and like a smile when shut.
function lid(openness) {
  const y = openness >= 0 ? -33 - 12 * openness : -33 - 43 * openness;
  const bow = -9 + 30 * Math.max(0, -openness) ** 2;
  const under = 46 - 36 * Math.max(0, (-openness - 0.7) / 0.3); // the lower lid meets it at the very end
  const edge = (at) => `M-44 ${at - bow / 2}Q0 ${at + bow * 1.5} 44 ${at - bow / 2}`;
  return `${edge(y)}V-60H-44Z${edge(under + 9 * (under - 10) / 36)}V70H-44Z`;
}

function mouth(pose, speaking) {
  const corner = (side) => (pose[`lip_upper_${side}`] + pose[`lip_lower_${side}`]) / 2;
  const smile = (corner("left") + corner("right")) / 2;
  const gap = (pose.lip_lower_left + pose.lip_lower_right - pose.lip_upper_left - pose.lip_upper_right) / 2;
  const open = Math.min(1, Math.max(0, gap) * 0.8 + speaking * 0.6);
  const half = 33 + 11 * Math.max(0, smile) + 6 * Math.min(0, smile) - 12 * open * (1 - Math.abs(smile));
  const middle = 225 - 3 * Math.min(0, smile);
  const [leftY, rightY] = SIDES.map(([side]) => 228 - (corner(side) > 0 ? 15 : 19) * corner(side));
  const dip = middle + (smile > 0 ? 13 + 5 * smile : 13 + 19 * smile);
  const [leftX, rightX] = [200 + half, 200 - half];
  const upper = `M${rightX} ${rightY}Q${200 - half / 2} ${dip} 200 ${middle}Q${200 + half / 2} ${dip} ${leftX} ${leftY}`;
  const jaw = 240 + 38 * open;
  const lower = open > 0.06 ? `C${leftX - 5} ${jaw} ${rightX + 5} ${jaw} ${rightX} ${rightY}Z` : "";
  return { smile, inside: lower && upper + lower, outline: `${upper}${lower}M200 214V${middle}`, tongue: 242 + 25 * open };
}

export function draw(parts, pose, speaking, blink) {
  const move = (part, transform) => parts[part].setAttribute("transform", transform);
  const lips = mouth(pose, speaking);
  for (const [side, sign] of SIDES) {
    const openness = pose[`lid_${side}`];
    const brow = pose[`brow_${side}`];
    parts[`lid-${side}`].setAttribute("d", lid(openness - blink * (1 + openness)));
    move(`eye-${side}`, `translate(${12 * pose[`eye_${side}`] - 2 * sign} ${1 - 13 * pose.eyes_tilt}) scale(${1 - 0.14 * Math.max(0, openness)})`);
    move(`brow-${side}`, `translate(${200 + 57 * sign} ${108 - 9 * Math.max(0, openness) - 3 * brow}) rotate(${sign * (4 + 22 * brow)})`);
    const droop = 20 * Math.max(0, -lips.smile) - 6 * Math.max(0, openness) + 5 * Math.abs(brow);
    move(`ear-${side}`, `rotate(${sign * droop} ${200 + 72 * sign} 116)`);
  }
  parts.mouth.setAttribute("d", lips.outline);
  for (const part of ["mouth-inside", "mouth-clip"]) parts[part].setAttribute("d", lips.inside);
  parts.tongue.setAttribute("cy", lips.tongue);
  parts.cheeks.setAttribute("opacity", 0.35 + 0.4 * lips.smile);
  move("head", `translate(${12 * pose.body} ${-7 * pose.neck}) rotate(${6 * pose.body} 200 270)`);
  move("face", `translate(${15 * pose.body} ${-7 * pose.neck})`);
  move("body", `translate(${4 * pose.body} 0)`);
  move("tail", `rotate(${lips.smile > 0 ? -12 * lips.smile : -14 * lips.smile} 270 342)`);
}
