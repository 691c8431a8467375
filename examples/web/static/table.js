// Turns clicks and keys into requests. The server rolls the dice and judges every move.

import { follow } from "./motion.js";
import { $, isBotsTurn, show, showDie } from "./view.js";

const BOT_PAUSE = 700;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

let table;
let queue = Promise.resolve();
let waiting = 0;
let botTimer;
let tabbed = false;

// Requests go one at a time, each quoting the version of the table that the last one left.
function send(action, details = () => ({})) {
  clearTimeout(botTimer);
  waiting += 1;
  document.body.ariaBusy = true;
  queue = queue.then(async () => {
    let failed = false;
    try {
      await exchange(action, details);
    } catch {
      failed = true;
      $("message").textContent = "The server did not answer. Reload when it is back.";
    }
    waiting -= 1;
    document.body.ariaBusy = waiting > 0;
    if (!waiting && !failed && isBotsTurn(table)) {
      botTimer = setTimeout(() => send("roll"), $("fast").checked ? 0 : BOT_PAUSE);
    }
  });
}

async function exchange(action, details) {
  const body = action && JSON.stringify({ version: table.version, ...details() });
  const response = await fetch(`/api/${action ?? "table"}`, action && { method: "POST", body });
  const next = await response.json();
  if (next.events?.length && !calm.matches && !$("fast").checked) {
    showDie(next.last_roll);
    $("message").textContent = "";
    $("pieces").replaceChildren();
    for (const piece of $("board").querySelectorAll(".movable")) piece.classList.remove("movable");
    for (const event of next.events) {
      $("message").textContent += `${event.text} `;
      await follow($("board"), event);
    }
  }
  show(next);
  table = next;
}

const personMayAct = () => table && !waiting && !table.state.is_over && !isBotsTurn(table);

function roll() {
  if (personMayAct() && !table.why_not.length) send("roll");
}

function pick(piece) {
  if (!personMayAct() || !(piece in table.why_not)) return;
  if (table.why_not[piece]) $("message").textContent = table.why_not[piece];
  else send("move", () => ({ piece }));
}

function newRace(wishes = {}) {
  send("new", () => ({ board: table.board, players: table.seats.length, ...wishes }));
}

document.addEventListener("click", (event) => {
  if (event.detail > 0 && event.detail % 2 === 0) return; // The second half of a double click.
  const target = event.target.closest("#die, #new, #counts button, .mine");
  if (target?.id === "die") roll();
  else if (target?.id === "new") newRace();
  else if (target?.matches(".mine")) pick(Number(target.dataset.piece));
  else if (target?.ariaPressed === "false") newRace({ players: Number(target.value) });
});

$("boards").addEventListener("change", ({ target }) => newRace({ board: target.value }));
$("seats").addEventListener("change", ({ target: { dataset, value } }) =>
  send("seat", () => ({ player: Number(dataset.player), who: value })),
);

document.addEventListener("pointerdown", () => (tabbed = false));
document.addEventListener("keydown", (event) => {
  tabbed ||= event.key === "Tab";
  // Someone who tabbed to a control means to work that control.
  const control = tabbed ? event.target.closest("select, input, button:not(#die)") : null;
  const rolls = [" ", "enter", "r"].includes(event.key.toLowerCase());
  const picks = /^[1-9]$/.test(event.key);
  if (control?.matches("select") || (control && [" ", "Enter"].includes(event.key))) return;
  if (!(rolls || picks) || event.ctrlKey || event.metaKey || event.altKey || !table) return;
  event.preventDefault();
  if (event.target !== $("die")) event.target.blur();
  if (event.repeat) return;
  if (picks) pick(Number(event.key) - 1);
  else if (event.key === "Enter" && table.state.is_over && !waiting) newRace();
  else roll();
});

send();
