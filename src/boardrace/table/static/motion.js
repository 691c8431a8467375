// Moves a piece of the board's SVG through the points that the server gives for an event.

import { UNITS, drawnPiece } from "./picture.js";

const STEP = 170;
const GLIDE = 650;

const at = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)` });

// The pieces of a stack each have an event, and make the journey together.
export async function followAll(events, tell) {
  const started = new Set();
  for (const [index, event] of events.entries()) {
    tell(event);
    if (started.has(event)) continue;
    const stack = new Map();
    for (const other of events.slice(index)) {
      const isAlike = ["type", "player", "start", "end"].every((key) => other[key] === event[key]);
      if (isAlike && !started.has(other) && !stack.has(other.piece)) stack.set(other.piece, other);
    }
    await Promise.all([...stack.values()].map((each) => started.add(each) && follow(each)));
  }
}

async function follow(event) {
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
