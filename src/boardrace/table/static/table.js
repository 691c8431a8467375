// Talks to the server, which rolls the dice and judges every move.

import { clearChoices } from "./choices.js";
import { $, isBotsTurn, notify, tell } from "./dom.js";
import { followAll } from "./motion.js";
import { showThrow } from "./throw.js";
import { refuseName, show } from "./view.js";
import { tr } from "./words.js";

// In milliseconds.
const BOT_PAUSE = 700;
const HANDOVER = 600;
const DOUBLE_TAP = 400;
const SLOW = 2000;
const PATIENCE = 10000;

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const sleep = (time) => new Promise((wake) => setTimeout(wake, time));

export let table;
export let waiting = 0; // Requests that have not been answered.
export let waitingForName = 0; // Those of them that only change a name.
export let retry; // A function, while a request has failed.
export let shownAt = 0;
let queue = Promise.resolve();
let botTimer;
let tapTimer;

function showBusy() {
  document.body.ariaBusy = waiting > 0 || document.body.matches(".tapped");
}

// A tap that was meant for one thing must not land on whatever is under the finger by then.
export function ignoreTaps() {
  const ignore = (isOn) => {
    document.body.classList.toggle("tapped", isOn);
    showBusy();
  };
  ignore(true);
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => ignore(false), DOUBLE_TAP);
}

// Requests go one at a time, each quoting the version of the table that the last one left.
export function send(action, details = {}) {
  clearTimeout(botTimer);
  waiting += 1;
  if (action === "name") waitingForName += 1;
  showBusy();
  queue = queue.then(async () => {
    retry = undefined;
    $("retry").hidden = true;
    try {
      await exchange(action, details);
    } catch (error) {
      // Asking again is safe: if the first request did arrive, the version refuses the second.
      offerRetry(error.message, () => send(action, details));
    }
    waiting -= 1;
    if (action === "name") waitingForName -= 1;
    showBusy();
    if (!waiting && !retry && isBotsTurn(table)) {
      botTimer = setTimeout(() => send("roll"), $("fast").checked ? 0 : BOT_PAUSE);
    }
  });
}

function offerRetry(message, again) {
  retry = again;
  $("retry").hidden = false;
  notify(message, tr("Something went wrong"));
}

async function request(action, details) {
  const same = action === "new" && { board: table.board, players: table.seats.length };
  const post = action && { method: "POST", body: JSON.stringify({ version: table.version, ...same, ...details }) };
  const slow = setTimeout(() => notify(tr("Waiting for the server…")), SLOW);
  let response;
  try {
    const address = `/api/${action ?? "table"}?${new URLSearchParams({ language: sessionStorage.language ?? "" })}`;
    response = await fetch(address, { ...post, signal: AbortSignal.timeout(PATIENCE) });
    const next = await response.json();
    if (next.version) return { ...next, status: response.status };
  } catch {
    // No answer and an unreadable one are both told below.
  } finally {
    clearTimeout(slow);
  }
  if (response) throw new Error(tr("The server failed (error {status}).", { status: response.status }));
  throw new Error(tr("The server did not answer."));
}

async function exchange(action, details) {
  const before = table;
  const next = await request(action, details);
  const handover = isHandover(before, next) && sleep(HANDOVER);
  if (next.events?.length && !calm.matches && !$("fast").checked) await animate(next);
  table = next;
  if (before?.board !== next.board || before.edition !== next.edition) $("file").hidden = true;
  show(next);
  shownAt = performance.now();
  if (next.question && next.events?.length) ignoreTaps(); // It came up by itself, after the walk.
  if (before && before.id !== next.id) {
    notify(tr("The server no longer has your race, probably because it restarted. This is a new one."));
  } else if (next.status >= 500 || (next.status === 400 && action === "roll" && isBotsTurn(next))) {
    offerRetry(next.error, () => send());
  } else if (next.status === 400 && action === "name") refuseName(details, next.error);
  else if (next.error) notify(next.error);
  else if (action === "undo") notify(tr("Undone. The same rolls will come again."));
  await handover;
}

// A key pressed twice must not roll for the next person. Fast keeps this pause only for a pass.
function isHandover(before, next) {
  if (!next.events?.length || isBotsTurn(before) || isBotsTurn(next)) return false;
  const passed = next.events.some((event) => event.type === "passed");
  return next.next_to_act !== before.next_to_act && (passed || !$("fast").checked);
}

async function animate(next) {
  showThrow({ ...next, faces: next.faces.map(({ value }) => ({ value })) });
  clearChoices();
  $("die").classList.remove("ready");
  $("undo").disabled = !next.can_undo;
  notify("");
  tell("", tr("This move"));
  await followAll(next.events, (event) => ($("message").textContent += `${event.text} `));
}
