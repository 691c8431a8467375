// Marks where each listed move ends, by its letter. A marker stands aside for a piece or another marker.

import { $, distance, shape } from "./dom.js";
import { UNITS, pieceLayers } from "./picture.js";

const LEAST_RADIUS = { pixels: 14, units: 30 };
const PIECE_RADIUS = 55; // In the SVG's units, at full size.
const DIRECTIONS = 12;
const RINGS = 12;

export function showTargets(choices) {
  const svg = $("board").querySelector("svg");
  for (const old of $("board").querySelectorAll(".target, .leader")) old.remove();
  if (!svg || !choices.some(({ end, key }) => end && key)) return;
  const radius = Math.max(LEAST_RADIUS.units, LEAST_RADIUS.pixels / svg.getScreenCTM().a);
  const taken = [...svg.querySelectorAll(".piece")].map((piece) => discOf(piece, svg));
  for (const [index, { end, key }] of choices.entries()) {
    if (!end || !key) continue;
    const square = { x: end[0] * UNITS, y: end[1] * UNITS };
    const spot = nearestFree(square, radius, taken, svg.viewBox.baseVal);
    taken.push({ ...spot, radius });
    if (distance(spot, square)) showLeader(svg, spot, square);
    const target = shape(".target");
    target.setAttribute("transform", `translate(${spot.x} ${spot.y}) scale(${radius / 10})`);
    target.dataset.index = index;
    target.querySelector("text").textContent = key;
    svg.append(target);
  }
}

function discOf(piece, svg) {
  const { a: scale, e: x, f: y } = svg.getScreenCTM().inverse().multiply(piece.getScreenCTM());
  return { x, y, radius: PIECE_RADIUS * scale };
}

function nearestFree(square, radius, taken, box) {
  const isFree = (spot) => taken.every((disc) => distance(spot, disc) >= radius + disc.radius);
  const isShown = ({ x, y }) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
  if (isFree(square)) return square;
  for (let ring = 0; ring < RINGS; ring++) {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const away = UNITS + radius + (ring * radius) / 2; // Far enough for its leader to show.
      const angle = (direction / DIRECTIONS) * 2 * Math.PI;
      const spot = { x: square.x + away * Math.sin(angle), y: square.y - away * Math.cos(angle) };
      if (isFree(spot) && isShown(spot)) return spot;
    }
  }
  return square;
}

// A marker that had to stand aside is tied to its square, under the pieces.
function showLeader(svg, spot, square) {
  const leader = shape(".leader");
  leader.setAttribute("transform", `translate(${square.x} ${square.y})`);
  leader.querySelector("path").setAttribute("d", `M0 0L${spot.x - square.x} ${spot.y - square.y}`);
  svg.insertBefore(leader, pieceLayers(svg).item(0));
}
