// Moves a piece of the board's SVG through the points that the server gives for an event.

import { drawnPiece } from "./picture.js";

const UNITS = 100; // Of the SVG, in one square.
const STEP = 170;
const GLIDE = 650;

const at = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

export async function follow(event) {
  const piece = drawnPiece(event.player, event.piece);
  if (!piece?.hasAttribute("transform") || !event.points.length) return;
  piece.parentNode.append(piece); // Over the others.
  const points = event.points.map((point) => point.map((length) => length * UNITS));
  const walks = "path" in event;
  for (const leg of walks ? points.map((point) => [point]) : [points]) {
    const { e, f } = piece.transform.baseVal.consolidate().matrix;
    piece.setAttribute("transform", `translate(${leg.at(-1).join(" ")})`);
    const timing = { duration: walks ? STEP : GLIDE, easing: "ease-in-out" };
    await piece.animate([[e, f], ...leg].map(at), timing).finished;
  }
}
