// Small helpers for every part of the page.

export const $ = (id) => document.getElementById(id);
export const percent = (chance) => Math.round(chance * 100);
export const distance = (one, other) => Math.hypot(other.x - one.x, other.y - one.y);
export const shape = (selector) => $("shapes").content.querySelector(selector)?.cloneNode(true);

export const isBotsTurn = (table) =>
  !table.state.is_over && table.seats[table.next_to_act] !== "person";

export const isToRoll = (table) => !(table.state.is_over || isBotsTurn(table) || table.question || table.moves.length);

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// A notice has a place of its own, so that the last move stays in view.
export function notify(text, heading = "") {
  $("notice-heading").textContent = heading;
  $("notice-text").textContent = text;
  $("notice").hidden = !text;
}

export function tell(text, heading) {
  $("heading").textContent = heading;
  $("message").textContent = text;
}
