// Shows the table as the server describes it.

import { showChoices } from "./choices.js";
import { $, element, isBotsTurn, isToRoll, notify, percent, tell } from "./dom.js";
import { drawnPiece, showPicture } from "./picture.js";
import { showThrow } from "./throw.js";
import { languageName, showLanguage, tr } from "./words.js";

const hasKeys = matchMedia("(hover: hover)");

// Controls are kept while their contents stand, so that focus and open menus survive a move.
function fill(parent, key, children) {
  if (parent.dataset.key === JSON.stringify(key)) return;
  parent.dataset.key = JSON.stringify(key);
  parent.replaceChildren(...children());
}

export function show(table) {
  document.title = $("title").textContent = table.title;
  showLanguage(table);
  showPicture(table);
  showThrow(table);
  showSeats(table);
  showChoices(table);
  showSettings(table);
  showWords(table);
  showHint(table);
  $("die").disabled = table.state.is_over;
  $("die").classList.toggle("ready", isToRoll(table));
  $("undo").disabled = !table.can_undo;
}

function showWords(table) {
  const { log, news } = table;
  showPrompt(table);
  $("answer").textContent = table.question?.answer ? tr("The answer: {answer}", table.question) : "";
  $("places").replaceChildren(...table.places.map((line) => element("li", line)));
  tell(log[0] ?? "", log.length ? tr("Last move") : "");
  $("news-heading").textContent = news && tr("Since your last turn");
  $("news").textContent = news;
  $("log").replaceChildren(...log.slice(1).map((line) => element("li", line)));
}

function showHint({ hint, moves }) {
  if (!hint) return notify("");
  if (hint.chance === null) return notify(moves[hint.option].text, tr("Hint"));
  const fields = { percent: percent(hint.chance) };
  const chance = hint.exact
    ? tr("The chance to win is then {percent}%.", fields)
    : tr("The chance to win is then about {percent}%.", fields);
  notify(`${moves[hint.option].text} ${chance}`, tr("Hint"));
}

export function showPrompt(table) {
  $("prompt").textContent = prompt(table);
}

function prompt(table) {
  const player = table.names[table.next_to_act];
  if (table.state.is_over) {
    return hasKeys.matches ? tr("The race is over. Press N for a new one.") : tr("The race is over.");
  }
  if (isBotsTurn(table)) return tr("{player} is playing.", { player });
  if (table.question) return table.question.text;
  if (!table.moves.length) return `${table.to_play} ${toRoll(table, player)}`.trim();
  return `${table.to_play} ${$("moves").children.length ? tr("Pick a move.") : tr("Pick a piece.")}`;
}

function toRoll({ lots, faces }, player) {
  if (lots && hasKeys.matches) return tr("{player}: click to throw, or press Space.", { player });
  if (lots) return tr("{player}: tap to throw.", { player });
  if (faces[1] && hasKeys.matches) return tr("{player}: click the dice, or press Space.", { player });
  if (faces[1]) return tr("{player}: tap the dice.", { player });
  if (hasKeys.matches) return tr("{player}: click the die, or press Space.", { player });
  return tr("{player}: tap the die.", { player });
}

function seatRow(table, player) {
  const row = $("seat").content.firstElementChild.cloneNode(true);
  const shapes = drawnPiece(player, 0)?.querySelectorAll("polygon") ?? [];
  row.dataset.player = player;
  row.querySelector("svg").append(...[...shapes].map((shape) => shape.cloneNode()));
  row.querySelector("input").maxLength = table.longest_name;
  row.querySelector("select").append(...table.seat_choices.map(([who, words]) => new Option(words, who)));
  return row;
}

function showName(table, row, player) {
  const [input, name] = [row.querySelector("input"), table.names[player]];
  const partner = table.teams.find((team) => team.includes(player))?.find((other) => other !== player);
  // A bot's move must not wipe what is being typed.
  if (input !== document.activeElement) input.value = table.typed_names[player] ?? "";
  input.placeholder = name;
  input.ariaLabel = tr("Name for {player}", { player: name });
  row.querySelector("select").ariaLabel = tr("Who plays {player}", { player: name });
  row.querySelector(".partner").textContent = partner === undefined ? "" : tr("with {player}", { player: table.names[partner] });
}

// The reason is shown at the field, where a bot's next move cannot wipe it.
export function refuseName({ player, name }, reason) {
  const input = $("seats").children[player].querySelector("input");
  input.value = name;
  input.setCustomValidity(reason);
  input.reportValidity();
}

function showSeats(table) {
  const rows = () => table.seats.map((_, player) => seatRow(table, player));
  fill($("seats"), [table.board, table.edition, table.seats.length, table.language], rows);
  const exact = table.teams.length ? tr("Team's chance to win (exact)") : tr("Chance to win (exact)");
  const estimated = table.teams.length ? tr("Team's chance to win (estimated)") : tr("Chance to win (estimated)");
  $("chances").textContent = !table.win_chances ? "" : table.chances_are_exact ? exact : estimated;
  [...$("seats").children].forEach((row, player) => {
    const chance = table.win_chances?.[player];
    row.ariaCurrent = player === table.next_to_act && !table.state.is_over;
    showName(table, row, player);
    row.querySelector("select").value = table.seats[player];
    row.querySelector(".chance").hidden = chance === undefined;
    row.querySelector("meter").value = chance ?? 0;
    row.querySelector(".chance span").textContent = tr("{percent}%", { percent: percent(chance ?? 0) });
  });
}

function showSettings(table) {
  fill($("boards"), table.boards, () => table.boards.map(([board, title]) => new Option(title, board)));
  $("boards").value = table.board;
  fill($("language"), table.languages, () => table.languages.map((code) => new Option(languageName(code), code)));
  $("language").value = table.language;
  fill($("counts"), [table.player_counts, table.language], () =>
    [...new Set([2, 3, 4, ...table.player_counts])].map((count) =>
      element("button", tr("{players}P", { players: count }), {
        value: count,
        disabled: !table.player_counts.includes(count),
      }),
    ),
  );
  for (const button of $("counts").children) {
    button.ariaPressed = Number(button.value) === table.seats.length;
  }
  $("back").hidden = !table.can_go_back;
  $("rules").hidden = !table.rule_sheet;
  $("sheet").textContent = table.rule_sheet;
}
