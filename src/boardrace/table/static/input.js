// Turns clicks and keys into requests.

import { listed, movesOf, showChoices, unnumbered } from "./choices.js";
import { $, isBotsTurn, say } from "./dom.js";
import { watchFile } from "./file.js";
import { showPicture } from "./picture.js";
import { ignoreTaps, retry, send, shownAt, table, waiting } from "./table.js";
import { showPrompt } from "./view.js";
import { tr } from "./words.js";

const READING_TIME = 1500; // Milliseconds without a key, before Enter clears a result away.

let tabbed = false;
let byPointer = false;
let lastKeyAt = 0;
let picked = {}; // A piece that has several moves, and the version in which it was picked.

const personMayAct = () => table && !waiting && !table.state.is_over && !isBotsTurn(table);
const pickedPiece = () => (picked.version === table.version ? picked.piece : undefined);

function roll() {
  if (retry && !waiting) retry();
  else if (personMayAct() && !table.moves.length && !table.question) send("roll");
}

function hint() {
  if (!personMayAct() || !table.moves.length) return;
  picked = {};
  send("hint");
}

function pickPiece(piece, player = table.state.player) {
  const passed = table.passes[player]?.[piece];
  const isChoosing = personMayAct() && player === table.state.player && piece in table.why_not;
  if (waiting || retry || table.state.is_over) return;
  if (!isChoosing && !passed) return say($("prompt").textContent);
  if (!isChoosing) return say(passed, tr("{player}'s last roll", { player: table.names[player] }));
  const moves = movesOf(table, piece);
  if (!moves.length) return say(table.why_not[piece]);
  if (moves.length === 1) return send(...moves[0].request);
  narrowTo(piece);
}

function narrowTo(piece) {
  picked = { piece, version: table.version };
  showChoices(table, piece);
  showPrompt(table);
  if (!$("board").querySelector(".target")) $("moves").scrollIntoView({ block: "nearest" });
}

const pick = (choice) => personMayAct() && choice && send(...choice.request);
const pickListed = (index) => pick(listed(table, pickedPiece())[index]);

const BUTTONS = {
  "#die, #retry": roll,
  "#hint": hint,
  "#new, #take": () => send("new"),
  "#back": () => send("back"),
  '#counts [aria-pressed="false"]': ({ value }) => send("new", { players: Number(value) }),
  "#counts button": () => {},
  "#pieces button": ({ dataset }) => pickPiece(Number(dataset.piece)),
  "#board .piece": ({ dataset }) => pickPiece(Number(dataset.piece), Number(dataset.player)),
  "#moves button": ({ value }) => pickListed(Number(value)),
  "#board .target": ({ dataset }) => pickListed(Number(dataset.index)),
  "#passes button": ({ value }) => pick(unnumbered(table)[value]),
};

document.addEventListener("click", (event) => {
  const selector = Object.keys(BUTTONS).find((each) => event.target.closest(each));
  if (!selector || !(table || selector.includes("#retry"))) return;
  BUTTONS[selector](event.target.closest(selector));
  if (byPointer) ignoreTaps();
  else $("die").focus(); // The button has done its work, so Space is to roll again.
});

$("boards").addEventListener("change", ({ target }) => send("new", { board: target.value }));
$("language").addEventListener("change", ({ target }) => {
  sessionStorage.language = target.value;
  send();
});
$("seats").addEventListener("change", ({ target: { dataset, value } }) =>
  send("seat", { player: Number(dataset.player), who: value }),
);

document.addEventListener("pointerdown", () => {
  tabbed = false;
  byPointer = true;
});

function actionOf(key, pause) {
  if (key === "enter" && table?.state.is_over && !retry) {
    return () => pause > READING_TIME && !waiting && send("new");
  }
  if ([" ", "enter", "r"].includes(key)) return roll;
  if (!table) return undefined;
  const answers = table.question ? listed(table).filter((choice) => choice.key) : [];
  if (answers.length && /^[a-h1-9]$/.test(key)) return () => pick(answers.find((each) => each.key === key.toUpperCase()));
  if (key === "h") return hint;
  if (key === "p") return () => pick(unnumbered(table)[0]);
  if (key === "escape") return () => personMayAct() && narrowTo(undefined);
  if (!/^[1-9]$/.test(key)) return undefined;
  return () => ($("moves").children.length ? pickListed : pickPiece)(Number(key) - 1);
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const action = actionOf(key, event.timeStamp - Math.max(lastKeyAt, shownAt));
  lastKeyAt = event.timeStamp;
  byPointer = false;
  tabbed ||= key === "tab";
  // Someone who tabbed to a control means Space and Enter to work that control.
  const isOnControl = tabbed && event.target.closest("select, input, summary, button:not(#die)");
  if (!action || (isOnControl && [" ", "enter"].includes(key))) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (event.target !== $("die")) event.target.blur();
  if (!event.repeat) action();
});

// How much a number must grow depends on the size of the board.
addEventListener("resize", () => {
  if (!table || waiting) return;
  showPicture(table);
  showChoices(table, pickedPiece());
});

send();
watchFile();
