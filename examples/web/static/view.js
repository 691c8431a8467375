// Shows the table as the server describes it.

import { showChoices } from "./choices.js";
import { $, element, isBotsTurn, name, percent, say } from "./dom.js";
import { drawnPiece, showPicture } from "./picture.js";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const hasKeys = matchMedia("(hover: hover)");
const spoken = (roll) => [roll].flat().join(" and ");

// Controls are kept while their contents stand, so that focus and open menus survive a move.
function fill(parent, key, children) {
  if (parent.dataset.key === JSON.stringify(key)) return;
  parent.dataset.key = JSON.stringify(key);
  parent.replaceChildren(...children());
}

export function show(table) {
  document.title = table.title;
  showPicture(table);
  showDie(table.last_roll, !table.moves.length);
  showSeats(table);
  showChoices(table);
  showSettings(table);
  showWords(table);
  $("die").disabled = table.state.is_over;
}

export function showDie(roll, isSpent) {
  const face = (value) => {
    const die = element("span", PIPS[value] ? "" : value, { className: "face" });
    for (const cell of PIPS[value] ? Array(9).keys() : []) {
      die.append(element("i", "", { className: PIPS[value].includes(cell) ? "pip" : "" }));
    }
    return die;
  };
  $("die").dataset.roll = roll ?? "";
  $("die").classList.toggle("spent", isSpent && roll !== null);
  $("die").replaceChildren(...[roll ?? "Roll"].flat().map(face));
}

function showWords(table) {
  const { hint, log } = table;
  showPrompt(table);
  $("places").replaceChildren(...table.places.map((line) => element("li", line)));
  $("log").replaceChildren(...log.slice(1).map((line) => element("li", line)));
  if (!hint) return say(log[0] ?? "", log.length ? "Last move" : "");
  const chance = `${hint.exact ? "" : "about "}${percent(hint.chance)}`;
  say(`${table.moves[hint.option].text} The chance to win is then ${chance}.`, "Hint");
}

export function showPrompt(table) {
  $("prompt").textContent = prompt(table);
}

function prompt(table) {
  const who = name(table.state.player);
  if (table.state.is_over) return `The race is over.${hasKeys.matches ? " After a pause, Enter starts a new one." : ""}`;
  if (isBotsTurn(table)) return `${who} is playing.`;
  if (table.question) return table.question.text;
  if (!table.moves.length) return `${who}: ${hasKeys.matches ? "click the die, or press Space" : "tap the die"}.`;
  const has = table.counts.length ? `has ${spoken(table.counts)} left to play` : `rolled ${spoken(table.last_roll)}`;
  return `${who} ${has}. Pick a ${$("moves").children.length ? "move" : "piece"}.`;
}

function seatRow(table, player) {
  const row = $("seat").content.firstElementChild.cloneNode(true);
  const shapes = drawnPiece(player, 0)?.querySelectorAll("polygon") ?? [];
  const partners = table.teams.find((team) => team.includes(player))?.filter((other) => other !== player);
  row.querySelector("svg").append(...[...shapes].map((shape) => shape.cloneNode()));
  row.querySelector(".name").textContent = name(player);
  row.querySelector(".partner").textContent = partners ? `with ${spoken(partners.map(name))}` : "";
  const select = row.querySelector("select");
  select.append(...table.seat_choices.map((who) => new Option(who)));
  select.ariaLabel = `Who plays ${name(player)}`;
  select.dataset.player = player;
  return row;
}

function showSeats(table) {
  fill($("seats"), [table.board, table.seats.length], () => table.seats.map((_, player) => seatRow(table, player)));
  const whose = table.teams.length ? "Team's chance" : "Chance";
  $("chances").textContent = table.win_chances ? `${whose} to win (${table.chances_are_exact ? "exact" : "estimated"})` : "";
  [...$("seats").children].forEach((row, player) => {
    const chance = table.win_chances?.[player];
    row.ariaCurrent = player === table.state.player && !table.state.is_over;
    row.querySelector("select").value = table.seats[player];
    row.querySelector(".chance").hidden = chance === undefined;
    row.querySelector("meter").value = chance ?? 0;
    row.querySelector(".chance span").textContent = percent(chance ?? 0);
  });
}

function showSettings(table) {
  fill($("boards"), table.boards, () => table.boards.map((board) => new Option(board, board)));
  $("boards").value = table.board;
  fill($("counts"), table.player_counts, () =>
    [...new Set([2, 3, 4, ...table.player_counts])].map((count) =>
      element("button", `${count}P`, { value: count, disabled: !table.player_counts.includes(count) }),
    ),
  );
  for (const button of $("counts").children) {
    button.ariaPressed = Number(button.value) === table.seats.length;
  }
  // The way back starts beside the die, where it is seen, and makes room once play has begun.
  $("back").hidden = !table.can_go_back;
  const home = $(table.last_roll === null ? "choices" : "settings");
  if ($("back").parentNode !== home) home.append($("back"));
  $("rules").hidden = !table.rule_sheet;
  $("sheet").textContent = table.rule_sheet;
}
