// Turns clicks and keys into requests.

import { LETTERS, listed, movesOf, passes, showChoices } from "./choices.js";
import { $, distance, isBotsTurn, isToRoll, notify } from "./dom.js";
import { watchFile } from "./file.js";
import { showPicture } from "./picture.js";
import { ignoreTaps, retry, send, shownAt, table, waiting, waitingForName } from "./table.js";
import { showPrompt } from "./view.js";
import { tr } from "./words.js";

const READING_TIME = 1000; // Milliseconds, before the same key or spot may pick something else.
const FINGERTIP = 24; // Pixels.

let tabbed = false;
let byPointer = false;
let lastKey = {};
let lastTap = {};
let picked = {}; // A piece that has several moves, and the version in which it was picked.

// A tap outside a name's field sends the name, and must still do its own work.
const isIdle = () => waiting === waitingForName;
const isSoonAfter = (last, event) => event.timeStamp - Math.max(last.at, shownAt) < READING_TIME;
const personMayAct = () => table && isIdle() && !table.state.is_over && !isBotsTurn(table);
const pickedPiece = () => (picked.version === table.version ? picked.piece : undefined);

function roll() {
  if (retry && !waiting) retry();
  else if (table && isIdle() && isToRoll(table)) send("roll");
}

function hint() {
  if (!personMayAct() || !table.moves.length) return;
  picked = {};
  send("hint");
}

function undo() {
  if (!$("undo").disabled && !retry) send("undo");
}

function pickPiece(piece, player = table.state.player) {
  const stuck = table.stuck[player][piece];
  const held = table.held[player];
  const owner = { player: table.names[player] };
  const isChoosing = personMayAct() && player === table.state.player && piece in table.why_not;
  if (!isIdle() || retry || table.state.is_over) return;
  // Either reason may have lapsed since, so its heading says that it is from earlier.
  if (!isChoosing && held) return notify(held, tr("{player}'s last turn", owner));
  if (!isChoosing && !stuck) return notify($("prompt").textContent);
  if (!isChoosing) return notify(stuck, tr("{player}'s last roll", owner));
  const moves = movesOf(table, piece);
  if (!moves.length) return notify(table.why_not[piece]);
  if (moves.length === 1) return send(...moves[0].request);
  narrowTo(piece);
}

function narrowTo(piece) {
  picked = { piece, version: table.version };
  if (!table.hint) notify("");
  showChoices(table, piece);
  showPrompt(table);
  $("moves").scrollIntoView({ block: "nearest" });
}

const pick = (choice) => personMayAct() && choice && send(...choice.request);
const pickListed = (index) => pick(listed(table, pickedPiece())[index]);

const BUTTONS = {
  "#die, #retry": roll,
  "#hint": hint,
  "#undo": undo,
  "#new, #take": () => send("new"),
  "#back": () => send("back"),
  '#counts [aria-pressed="false"]': ({ value }) => send("new", { players: Number(value) }),
  "#counts button": () => {}, // It does nothing, but gives the focus back to the die.
};

// What these stand for changes with each move, so a second tap on one spot may be a slip.
const CHOICES = {
  "#pieces button": ({ dataset }) => pickPiece(Number(dataset.piece)),
  "#board .piece": ({ dataset }) => pickPiece(Number(dataset.piece), Number(dataset.player)),
  "#moves button": ({ value }) => pickListed(Number(value)),
  "#board .target": ({ dataset }) => pickListed(Number(dataset.index)),
  "#passes button": ({ value }) => pick(passes(table)[value]),
};

document.addEventListener("click", (event) => {
  const actions = { ...BUTTONS, ...CHOICES };
  const selector = Object.keys(actions).find((each) => event.target.closest(each));
  if (!selector || !(table || selector.includes("#retry"))) return;
  const tap = { x: event.clientX, y: event.clientY, at: event.timeStamp };
  const isRepeated = byPointer && distance(tap, lastTap) < FINGERTIP && isSoonAfter(lastTap, event);
  if (isRepeated && selector in CHOICES) return;
  lastTap = tap;
  actions[selector](event.target.closest(selector));
  if (byPointer) ignoreTaps();
  else $("die").focus(); // The button has done its work, so Space is to roll again.
});

$("boards").addEventListener("change", ({ target }) => send("new", { board: target.value }));
$("language").addEventListener("change", ({ target }) => {
  sessionStorage.language = target.value;
  send();
});
$("fast").checked = sessionStorage.fast === "true";
$("fast").addEventListener("change", ({ target }) => (sessionStorage.fast = target.checked));
$("seats").addEventListener("input", ({ target }) => target.setCustomValidity(""));
$("seats").addEventListener("change", ({ target }) => {
  const player = Number(target.closest("li").dataset.player);
  if (target.matches("select")) send("seat", { player, who: target.value });
  else send("name", { player, name: target.value });
});

document.addEventListener("pointerdown", () => {
  tabbed = false;
  byPointer = true;
});

// Each key has one meaning. Pressed at the wrong time, it does nothing.
function actionOf(key, isRepeated) {
  if ([" ", "enter", "r"].includes(key)) return roll;
  if (!table) return undefined;
  if (key === "h") return hint;
  if (key === "u") return undo;
  if (key === "n") return () => table.state.is_over && !waiting && send("new");
  if (key === "escape") return () => personMayAct() && narrowTo(undefined);
  const choose = choiceOf(key);
  return choose && (() => !isRepeated && choose());
}

// As with CHOICES, what these keys pick changes with each move.
function choiceOf(key) {
  if (key === "p") return () => pick(passes(table)[0]);
  if (/^[1-9]$/.test(key)) return () => pickPiece(Number(key) - 1);
  if (![...LETTERS, "S"].includes(key.toUpperCase())) return undefined;
  return () => pick(listed(table, pickedPiece()).find((choice) => choice.key === key.toUpperCase()));
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (event.target.matches(".name")) {
    if (key === "enter") event.target.blur();
    return;
  }
  const isRepeated = key === lastKey.key && isSoonAfter(lastKey, event);
  const action = actionOf(key, isRepeated);
  if (!isRepeated) lastKey = { key, at: event.timeStamp };
  byPointer = false;
  tabbed ||= key === "tab";
  // Someone who tabbed to a control means Space and Enter to work that control.
  const isOnControl = tabbed && event.target.closest("select, input, summary, button:not(#die)");
  if (!action || (isOnControl && [" ", "enter"].includes(key))) return;
  if (tabbed && event.target === $("boards")) return; // There, letters look up a board.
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
