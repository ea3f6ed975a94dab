// Keeps the room's page in step with its tables. Ticks and the focus survive every change.

import { morph, parse } from "./morph.js";
import { follow } from "./stream.js";

const SILENCE_MS = 15_000; // The server sends something every 2 s.
const MOST_NEWS = 20;

const [banner, news, needs, tables, reports, attend] = [
  "connection", "news", "needs", "tables", "reports", "attend",
].map((id) => document.getElementById(id));

/** Setting the same text again would make a screen reader repeat it. */
function warn(text) {
  if (banner.textContent !== text) banner.textContent = text;
}

function insertInOrder(list, item) {
  const next = [...list.children].find((other) => other.dataset.order >= item.dataset.order);
  list.insertBefore(item, next ?? null);
}

function showRow(name, fresh) {
  const old = document.getElementById(`table-${name}`);
  if (old) morph(old, fresh);
  else insertInOrder(tables, fresh);
}

function showNeed(name, fresh) {
  const old = document.getElementById(`need-${name}`);
  if (old?.isEqualNode(fresh)) return;
  const hadFocus = old?.contains(document.activeElement);
  old?.remove();
  if (fresh) {
    insertInOrder(needs, fresh);
    news.append(fresh.querySelector("p").cloneNode(true));
    if (news.children.length > MOST_NEWS) news.firstElementChild.remove();
  }
  if (hadFocus) (fresh?.querySelector("button") ?? document.getElementById("needs-heading")).focus();
}

function apply(update) {
  for (const { name, row, need } of update.tables) {
    showRow(name, parse(row));
    showNeed(name, parse(need));
  }
  if ("broker" in update) warn(update.broker);
  if ("reports" in update && reports.innerHTML !== update.reports) reports.innerHTML = update.reports;
}

attend.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ table: event.submitter.value });
  fetch(attend.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
});

follow({
  address: () => `events?lang=${document.documentElement.lang}`,
  silenceMs: SILENCE_MS,
  onUpdate: apply,
  onState(state) {
    if (state !== "live") warn(banner.dataset.lost); // The next update clears it.
  },
});
