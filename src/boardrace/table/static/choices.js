// What a person may pick: a piece, one of several moves, or the answer to a question.

import { $, element, isBotsTurn } from "./dom.js";
import { drawnPiece } from "./picture.js";
import { showTargets } from "./targets.js";
import { tr } from "./words.js";

// Each key has one meaning, so digits are for pieces, and these leave out H, N, P, R, S and U.
export const LETTERS = [..."ABCDEFGIJKLMOQTVWXYZ"];

// Each choice is a text, and the request that picking it sends.
const offered = (table) => table.moves.map((move, option) => ({ ...move, option, request: ["move", { option }] }));

export const movesOf = (table, piece) => offered(table).filter((move) => move.pieces.includes(piece));

// Whether a piece is picked first. With one piece each, or none drawn, the moves are listed at once.
const isByPiece = (table) => table.why_not.length > 1 && table.moves.some((move) => move.pieces.length);

// A pass, or any other move of no piece. It stands apart, so that it is there whichever piece is picked.
export const passes = (table) =>
  isByPiece(table) && !isBotsTurn(table) ? offered(table).filter((move) => !move.pieces.length) : [];

// The choices in the list, each with its key. `piece` is the one picked so far, if any.
export function listed(table, piece) {
  const { question } = table;
  if (isBotsTurn(table)) return [];
  if (question?.has_answer && !question.answer) return [{ text: tr("Show the answer"), key: "S", request: ["reveal"] }];
  const choices = question
    ? question.options.map(({ text, answer }) => ({ text, request: ["roll", { answer }] }))
    : (isByPiece(table) ? movesOf(table, piece) : offered(table)).map((move) => ({ ...move, text: move.brief ?? move.text }));
  return choices.map((choice, index) => ({ ...choice, key: LETTERS[index] }));
}

export function showChoices(table, picked) {
  const whyNot = isBotsTurn(table) ? [] : table.why_not;
  const hinted = table.hint && table.moves[table.hint.option];
  $("pieces").replaceChildren(
    ...whyNot.map((reason, piece) => {
      const canMove = movesOf(table, piece).length > 0;
      const title = canMove ? "" : reason;
      const button = element("button", piece + 1, { title, ariaLabel: tr("Piece {number}", { number: piece + 1 }) });
      button.dataset.piece = piece;
      button.classList.toggle("picked", piece === picked);
      button.classList.toggle("hinted", piece === hinted?.pieces[0]);
      for (const marked of [button, drawnPiece(table.state.player, piece)]) {
        marked?.classList.add("mine");
        marked?.classList.toggle("movable", canMove);
      }
      return button;
    }),
  );
  const button = ({ text, option }, index, key) => {
    const made = element("button", text, { value: index });
    if (key) made.prepend(element("kbd", key));
    made.classList.toggle("hinted", Boolean(hinted) && option === table.hint.option);
    return made;
  };
  const choices = listed(table, picked);
  $("moves").replaceChildren(...choices.map((choice, index) => button(choice, index, choice.key)));
  $("passes").replaceChildren(...passes(table).map((move, index) => button(move, index, !index && "P")));
  showTargets(choices);
  $("hint").hidden = isBotsTurn(table) || !table.moves.length;
}

export function clearChoices() {
  for (const id of ["pieces", "moves", "passes"]) $(id).replaceChildren();
  $("hint").hidden = true;
  showTargets([]);
  for (const mark of $("board").querySelectorAll(".last-move, .highlight")) mark.remove();
  for (const piece of $("board").querySelectorAll(".movable")) piece.classList.remove("movable");
}
