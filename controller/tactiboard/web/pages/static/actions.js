// Sends each press of a button, in the order in which they were made.

import { announce, say } from "./news.js";
import { settle } from "./roving.js";

const FIELDS = ["do", "cell", "face", "seat", "moves", "place", "sign", "move", "item", "value"];
// Quick clicks on these are meant one by one. On any other button, a double click is one press.
const REPEATABLE = ["turn", "ask", "menu"];
const PATIENCE_MS = 30_000;

const { act: address, undelivered } = document.getElementById("connection").dataset;
const main = document.querySelector("main");
let queue = Promise.resolve();
let waiting = 0;

/** Selected, so that whoever starts afresh need not erase it. */
function offerToCorrect(move) {
  const field = document.getElementById("typed");
  if (field.value) return;
  field.value = move;
  field.setSelectionRange(0, move.length);
}

async function send(body) {
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MS);
    const response = await fetch(address, { method: "POST", body, signal });
    const { said, shown } = await response.json();
    // The page draws the tile in hand, so only a screen reader needs words for it.
    if (shown) say(said);
    else announce(said);
    if (!response.ok && body.has("move")) offerToCorrect(body.get("move"));
  } catch {
    say(undelivered, "undelivered");
  }
  main.classList.toggle("working", --waiting > 0);
}

function act(data) {
  const given = FIELDS.filter((name) => data[name]).map((name) => [name, data[name]]);
  main.classList.toggle("working", ++waiting > 0);
  queue = queue.then(() => send(new URLSearchParams(given)));
}

/** Yes sends the number of moves, so that a move made meanwhile is not taken back instead. */
function askToTakeBack({ moves, move }) {
  const dialog = document.getElementById("confirm-take-back");
  dialog.querySelector("#move-to-take-back").textContent = move;
  dialog.querySelector("[data-do]").dataset.moves = moves;
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do], #take-back");
  if (!button) return;
  if (event.detail > 1 && !REPEATABLE.includes(button.dataset.do)) return;
  if (button.id === "take-back") {
    if (button.dataset.move) askToTakeBack(button.dataset);
    return;
  }
  act(button.dataset);
  const byKeyboard = event.detail === 0;
  if (byKeyboard && ["pick", "draw"].includes(button.dataset.do)) settle().focus();
});

// With nothing typed, Enter is DONE, as on a keypad.
document.getElementById("typing")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const move = event.target.elements.typed.value.trim();
  event.target.reset();
  act(move ? { do: "type", move } : { do: "done" });
});

document.addEventListener("keydown", (event) => {
  const close = document.querySelector('#menu:not([hidden]) [data-do="close"]');
  const isForAnother = document.querySelector("dialog[open], :popover-open");
  if (event.key === "Escape" && close && !isForAnother && !event.repeat) act(close.dataset);
});

// Letters act only on the board, the hand and the menu, so they get in nobody's way elsewhere.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || event.repeat) return;
  if (!/^[a-z]$/i.test(event.key) || !event.target.closest("[data-shortcuts]")) return;
  const controls = [...document.querySelectorAll(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)];
  const control = controls.find((each) => each.ariaDisabled !== "true") ?? controls[0];
  if (!control) return;
  event.preventDefault();
  if (control.id === "tray") control.querySelector('[tabindex="0"]')?.focus();
  else act({ ...control.dataset, cell: event.target.dataset.cell });
});
