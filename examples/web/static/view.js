// Shows the table as the server describes it.

export const $ = (id) => document.getElementById(id);
export const isBotsTurn = (table) =>
  !table.state.is_over && table.seats[table.state.player] !== "person";

const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const name = (player) => `Player ${player + 1}`;

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// Controls are kept while their contents stand, so that focus and open menus survive a move.
function fill(parent, key, children) {
  if (parent.dataset.key === JSON.stringify(key)) return;
  parent.dataset.key = JSON.stringify(key);
  parent.replaceChildren(...children());
}

export function showDie(roll) {
  const cells = [...Array(9).keys()];
  $("die").dataset.roll = roll ?? "";
  $("die").replaceChildren(
    ...(PIPS[roll]
      ? cells.map((cell) => element("i", "", { className: PIPS[roll].includes(cell) ? "pip" : "" }))
      : [element("b", roll ?? "Roll")]),
  );
}

export function show(table) {
  const picture = new DOMParser().parseFromString(table.svg, "image/svg+xml");
  $("board").replaceChildren(picture.documentElement);
  showDie(table.last_roll);
  showSeats(table);
  showChoice(table);
  showSettings(table);
  const { ranking, winners, is_over } = table.state;
  const place = (player, index) =>
    element("li", `${index + 1}. ${name(player)}${winners.includes(player) ? " wins" : ""}`);
  $("places").replaceChildren(...ranking.map(place));
  $("prompt").textContent = prompt(table);
  $("message").textContent = table.error ?? table.log[0] ?? "";
  $("log").replaceChildren(...table.log.slice(1).map((line) => element("li", line)));
  $("die").disabled = is_over;
}

function prompt(table) {
  const who = name(table.state.player);
  if (table.state.is_over) return "The race is over. Enter starts a new one.";
  if (isBotsTurn(table)) return `${who} is playing.`;
  if (table.why_not.length) return `${who} rolled ${table.last_roll}. Pick a piece.`;
  return `${who}: tap the die, or press Space.`;
}

function showSeats(table) {
  fill($("seats"), [table.board, table.seats.length], () =>
    table.seats.map((_, player) => {
      const row = $("seat").content.firstElementChild.cloneNode(true);
      const piece = $("board").querySelector(`.piece[data-player="${player}"]`);
      row.querySelector("svg").append(...[...piece.querySelectorAll("polygon")].map((shape) => shape.cloneNode()));
      row.querySelector(".name").textContent = name(player);
      const select = row.querySelector("select");
      select.append(...table.seat_choices.map((who) => new Option(who)));
      select.ariaLabel = `Who plays ${name(player)}`;
      select.dataset.player = player;
      return row;
    }),
  );
  [...$("seats").children].forEach((row, player) => {
    const chance = table.win_chances?.[player];
    row.ariaCurrent = player === table.state.player && !table.state.is_over;
    row.querySelector("select").value = table.seats[player];
    row.querySelector(".chance").hidden = chance === undefined;
    row.querySelector(".chance").title = "Chance to win";
    row.querySelector("meter").value = chance ?? 0;
    row.querySelector(".chance span").textContent = `${Math.round((chance ?? 0) * 100)}%`;
  });
}

function showChoice(table) {
  const whyNot = isBotsTurn(table) ? [] : table.why_not;
  const buttons = whyNot.map((reason, piece) => {
    const button = element("button", piece + 1, { title: reason ?? "", ariaLabel: `Piece ${piece + 1}` });
    button.dataset.piece = piece;
    const drawn = $("board").querySelector(
      `.piece[data-player="${table.state.player}"][data-piece="${piece}"]`,
    );
    for (const marked of [button, drawn]) marked.classList.add("mine", reason ? "stuck" : "movable");
    return button;
  });
  $("pieces").replaceChildren(...buttons);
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
}
