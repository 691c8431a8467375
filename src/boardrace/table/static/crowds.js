// Lets the pieces of a stack grow until their numbers can be read, without one hiding another.

import { distance } from "./dom.js";

// In the SVG's units.
const APART = 84; // Times their scale: at this distance, neither of two pieces hides the other's number.
const MOST_DRIFT = 30; // Any further, and a piece would seem to stand on the next square.
const ROUNDS = 100;

// Each spot is `{ x, y, scale }`. Gives new ones, as near to the scale `wanted` as there is room for.
export function spread(spots, wanted) {
  const grown = spots.map(({ x, y, scale }) => ({ x, y, scale: Math.max(scale, Math.min(wanted, 2.5 * scale)) }));
  for (let round = 0; round < ROUNDS && isCrowded(grown); round++) {
    for (const [one, other] of pairs(grown)) pushApart(one, other);
  }
  const fits = !isCrowded(grown) && grown.every((spot, index) => distance(spot, spots[index]) <= MOST_DRIFT);
  const canShrink = spots.some(({ scale }) => scale < wanted);
  return fits || !canShrink ? grown : spread(spots, wanted * 0.95);
}

const pairs = (spots) => spots.flatMap((one, index) => spots.slice(index + 1).map((other) => [one, other]));
const overlap = (one, other) => APART * Math.max(one.scale, other.scale) - distance(one, other);
const isCrowded = (spots) => pairs(spots).some(([one, other]) => overlap(one, other) > 1);

function pushApart(one, other) {
  const push = Math.max(overlap(one, other), 0) / 2;
  const angle = Math.atan2(other.y - one.y, other.x - one.x);
  one.x -= push * Math.cos(angle);
  one.y -= push * Math.sin(angle);
  other.x += push * Math.cos(angle);
  other.y += push * Math.sin(angle);
}
