// Keeps a page in step with the table.

import "./actions.js";
import "./phone.js";
import { play } from "./cues.js";
import { showCurrent } from "./lists.js";
import { morph, parse } from "./morph.js";
import { record } from "./news.js";
import { settle } from "./roving.js";
import { follow } from "./stream.js";

const SILENCE_MS = 40_000; // The table sends something at least every 15 s.

const banner = document.getElementById("connection");
// The number of the last line in the log, and the run of the table that numbered it.
let { after, run } = banner.dataset;

function apply(update) {
  const focused = document.activeElement;
  const wasInMenu = focused.matches("#menu li button");
  const parts = update.parts.map(parse);
  for (const part of parts) morph(document.getElementById(part.id), part);
  const boardStop = settle();
  const offered = [...document.querySelectorAll("#menu button[aria-current]")].at(-1);
  // A button of the menu may now stand for another item, so the focus goes to the one on offer.
  const hasMoved = wasInMenu && parts.some((part) => part.id === "menu");
  if (hasMoved || !focused.isConnected || focused.closest("[hidden]")) {
    (offered ?? boardStop)?.focus({ preventScroll: true });
  }
  document.querySelectorAll("#menu ol").forEach(showCurrent);
  record(update);
  if (update.run !== run) [run, after] = [update.run, 0];
  after = update.lines.at(-1)?.serial ?? after;
  update.signals.forEach(play);
}

function report(state) {
  banner.textContent = banner.dataset[state] ?? "";
  banner.dataset.state = state;
  if (state === "live") document.querySelector("#latest .undelivered")?.remove();
}

function address() {
  const url = new URL(banner.dataset.events, location);
  url.searchParams.set("after", after);
  url.searchParams.set("run", run);
  return url;
}

follow({ address, silenceMs: SILENCE_MS, onUpdate: apply, onState: report });
