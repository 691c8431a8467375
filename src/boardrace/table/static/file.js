// Offers the new board when its file changes, or shows what is wrong with the file.

import { $ } from "./dom.js";
import { ignoreTaps, table } from "./table.js";
import { tr } from "./words.js";

const EVERY = 1000; // Milliseconds.

export async function watchFile() {
  if (table?.edition && !document.hidden) {
    const { board } = table;
    // A server that has gone is told of when the player next acts.
    const file = await fetch(`/api/file?${new URLSearchParams({ board })}`)
      .then((reply) => reply.ok && reply.json())
      .catch(() => {});
    if (file && board === table.board) showFile(file);
  }
  setTimeout(watchFile, EVERY);
}

function showFile({ edition, error }) {
  // Text that is written again is read out again, and can no longer be selected.
  const write = (id, text) => $(id).textContent !== text && ($(id).textContent = text);
  write("file-news", error ? tr("The board's file has a mistake.") : tr("The board's file has changed."));
  write("file-error", error ?? "");
  const wasOffered = !$("file").hidden && !$("take").hidden;
  $("take").hidden = Boolean(error);
  $("file").hidden = !error && edition <= table.edition;
  if (!wasOffered && !error && !$("file").hidden) ignoreTaps();
}
