// Shows what was thrown: dice with their pips, or sticks, cowries, binary dice or coins as they fell.

import { $, element, shape } from "./dom.js";
import { tr } from "./words.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function showThrow({ faces, lots }) {
  const shown = faces.length ? faces : [{ value: lots ? tr("Throw") : tr("Roll"), isWord: true }];
  $("die").replaceChildren(...(lots ? fallen(lots, shown[0]) : shown.map(face)));
}

function face({ value, is_spent = false }) {
  const die = element("span", PIPS[value] ? "" : value, { className: "face" });
  die.classList.toggle("spent", is_spent);
  for (const cell of PIPS[value] ? Array(9).keys() : []) {
    die.append(element("i", "", { className: PIPS[value].includes(cell) ? "pip" : "" }));
  }
  return die;
}

function fallen({ kind, up, is_marked }, { value, isWord, is_spent = false }) {
  const mat = element("span", "", { className: "lots" });
  for (const [index, isUp] of up.entries()) {
    const lot = shape(`.${CSS.escape(kind)}`) ?? shape(".coins");
    const { classList } = mat.appendChild(lot);
    classList.toggle("up", isUp);
    classList.toggle("marked", is_marked && index === 0);
  }
  const score = element("span", value, { className: isWord ? "" : "score" });
  for (const part of [mat, score]) part.classList.toggle("spent", is_spent);
  return [mat, score];
}
