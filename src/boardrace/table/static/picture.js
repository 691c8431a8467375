// Draws the board, and enlarges whatever a small screen would make too small to read.

import { spread } from "./crowds.js";
import { $, element } from "./dom.js";

export const UNITS = 100; // Of the SVG, in one square.
const LEGIBLE = 12; // Pixels.
const LARGEST = { onSquare: 46, onPiece: 58 }; // In the SVG's units.
const ROOM = 130; // A number fits its square while its size times its digits is no more.
const LARGEST_SCALE = 1.4; // Of a piece.
const MARGIN = 25;
const isCramped = matchMedia("(orientation: portrait), (max-height: 480px)");

export const drawnPiece = (player, piece) =>
  $("board").querySelector(`.piece[data-player="${player}"][data-piece="${piece}"]`);

// The children of the picture that are pieces, or hold them.
export const pieceLayers = (svg) => svg.querySelectorAll(":scope > .piece, :scope > :has(.piece)");

export function showPicture(table) {
  if (!table.svg) return $("board").replaceChildren(element("pre", table.text));
  const svg = new DOMParser().parseFromString(table.svg, "image/svg+xml").documentElement;
  $("board").replaceChildren(svg);
  const box = svg.viewBox?.baseVal;
  if (!box?.height) return;
  if (isCramped.matches && table.height) trim(svg, box, table);
  $("board").style.setProperty("--shape", box.width / box.height);
  const wanted = LEGIBLE / svg.getScreenCTM().a;
  for (const number of svg.querySelectorAll('[pointer-events="none"] text')) {
    enlarge(number, Math.min(wanted, LARGEST.onSquare, ROOM / number.textContent.length), 0.75);
  }
  enlargePieces([...svg.querySelectorAll(".piece[transform]")], wanted, table.spots);
  // Pieces go on top, as a square's enlarged number would hide theirs.
  svg.append(...pieceLayers(svg));
}

// The title above the board and the names round it give their room to the squares. The page has them too.
function trim(svg, box, { width, height }) {
  const names = svg.querySelectorAll(".name");
  // A board that needs no tray ends above the height that its geometry gives.
  const edge = Number(svg.querySelector(".names")?.dataset.top ?? height * UNITS);
  const bottom = names.length ? edge + MARGIN : box.y + box.height;
  for (const name of names) name.remove();
  const right = Math.min(box.x + box.width, width * UNITS + MARGIN);
  box.x = Math.max(box.x, -MARGIN);
  box.width = right - box.x;
  box.y = Math.max(box.y, -MARGIN);
  box.height = bottom - box.y;
  svg.removeAttribute("width");
  svg.removeAttribute("height");
}

// Text grows upward from its baseline, so it is lowered by this share of what it gains.
function enlarge(text, size, lowered) {
  const gain = size - Number(text.getAttribute("font-size"));
  if (gain <= 0) return;
  text.setAttribute("font-size", size);
  text.setAttribute("dy", gain * lowered);
}

function spotOf(piece) {
  const { a: scale, e: x, f: y } = piece.transform.baseVal.consolidate().matrix;
  return { x, y, scale };
}

// `size` is that of a number that can be read. `usualSpots` are those of the board's geometry.
function enlargePieces(pieces, size, usualSpots) {
  const wanted = Math.min(size / LARGEST.onPiece, LARGEST_SCALE);
  const spots = pieces.map((piece) => {
    const drawn = spotOf(piece);
    const usual = usualSpots?.[piece.dataset.player]?.[piece.dataset.piece];
    // Pieces that keep to a corner, beside a square's words, would grow out over its neighbours.
    return usual && drawn.scale < wanted ? { ...drawn, x: usual[0] * UNITS, y: usual[1] * UNITS } : drawn;
  });
  for (const [index, { x, y, scale }] of spread(spots, wanted).entries()) {
    pieces[index].setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    for (const number of pieces[index].querySelectorAll("text")) {
      enlarge(number, Math.min(size / scale, LARGEST.onPiece), 0.36);
    }
  }
}
