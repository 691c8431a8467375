// Shows what was thrown: dice with their pips, or sticks, cowries, binary dice or coins as they fell.

import { $, element } from "./dom.js";
import { tr } from "./words.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function showThrow({ last_roll: roll, lots }, isSpent) {
  $("die").dataset.roll = roll ?? "";
  $("die").classList.toggle("spent", isSpent && roll !== null);
  $("die").replaceChildren(...(lots ? fallen(lots, roll) : [roll ?? tr("Roll")].flat().map(face)));
}

function face(value) {
  const die = element("span", PIPS[value] ? "" : value, { className: "face" });
  for (const cell of PIPS[value] ? Array(9).keys() : []) {
    die.append(element("i", "", { className: PIPS[value].includes(cell) ? "pip" : "" }));
  }
  return die;
}

function fallen({ kind, up, is_marked }, roll) {
  const mat = element("span", "", { className: "lots" });
  for (const [index, isUp] of up.entries()) {
    const lot = $("shapes").content.querySelector(`.${CSS.escape(kind)}`) ?? $("shapes").content.querySelector(".coins");
    const { classList } = mat.appendChild(lot.cloneNode(true));
    classList.toggle("up", isUp);
    classList.toggle("marked", is_marked && index === 0);
  }
  return [mat, element("span", roll ?? tr("Throw"), { className: roll === null ? "" : "score" })];
}
