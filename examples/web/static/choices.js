// What a person may pick: a piece, one of several moves, or the answer to a question.

import { $, element, isBotsTurn } from "./dom.js";
import { drawnPiece } from "./picture.js";
import { tr } from "./words.js";

// Each is a text, and the request that picking it sends. `piece` is the one picked so far, if any.
export function listed(table, piece) {
  if (isBotsTurn(table)) return [];
  if (table.question) {
    return table.question.answers.map((answer) => ({
      text: answer === "right" ? tr("The answer was right") : tr("The answer was wrong"),
      request: ["roll", { answer }],
    }));
  }
  const byPiece = table.moves.every((move) => move.piece in table.why_not);
  return table.moves
    .map((move, option) => ({ ...move, option, request: ["move", { option }] }))
    .filter((move) => !byPiece || move.piece === piece);
}

export function showChoices(table, picked) {
  const whyNot = isBotsTurn(table) ? [] : table.why_not;
  const hinted = table.hint && table.moves[table.hint.option];
  $("pieces").replaceChildren(
    ...whyNot.map((reason, piece) => {
      const button = element("button", piece + 1, { title: reason ?? "", ariaLabel: tr("Piece {number}", { number: piece + 1 }) });
      button.dataset.piece = piece;
      button.classList.toggle("picked", piece === picked);
      button.classList.toggle("hinted", piece === hinted?.piece);
      for (const marked of [button, drawnPiece(table.state.player, piece)]) {
        marked?.classList.add("mine", reason ? "stuck" : "movable");
      }
      return button;
    }),
  );
  $("moves").replaceChildren(
    ...listed(table, picked).map(({ text, option }, index) => {
      const button = element("button", text, { value: index });
      button.prepend(element("kbd", index + 1));
      button.classList.toggle("hinted", Boolean(hinted) && option === table.hint.option);
      return button;
    }),
  );
  $("hint").hidden = isBotsTurn(table) || !table.moves.length;
}

export function clearChoices() {
  $("pieces").replaceChildren();
  $("moves").replaceChildren();
  $("hint").hidden = true;
  for (const mark of $("board").querySelectorAll(".last-move, .highlight")) mark.remove();
  for (const piece of $("board").querySelectorAll(".movable")) piece.classList.remove("movable");
}
