// Keeps the room's page in step with its tables. Ticks and the focus survive every change.

import { morph, parse } from "./morph.js";
import { follow } from "./stream.js";

const SILENCE_MS = 15_000; // The server sends something every 2 s.
const MOST_NEWS = 20;
// After Seen the list stands still, or a second tap would land on the call that moves up.
const STILL_MS = 2000;

const [banner, news, needs, count, seen, tables, reports, attend] = [
  "connection", "news", "needs", "count", "seen", "tables", "reports", "attend",
].map((id) => document.getElementById(id));
const title = document.title;
const needsToShow = new Map(); // By table. Null if it has none.
let stillness = null;
let shownReports;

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
  if (old?.innerHTML === fresh?.innerHTML) return;
  const hadFocus = old?.contains(document.activeElement);
  old?.remove();
  if (fresh) {
    insertInOrder(needs, fresh);
    news.append(fresh.querySelector("p").cloneNode(true));
    if (news.children.length > MOST_NEWS) news.firstElementChild.remove();
  }
  if (hadFocus) (fresh?.querySelector("button") ?? document.getElementById("needs-heading")).focus();
}

function showNeeds() {
  if (stillness) return;
  needsToShow.forEach((fresh, name) => showNeed(name, fresh));
  needsToShow.clear();
  const total = String(needs.children.length);
  if (count.textContent !== total) count.textContent = total;
  document.title = needs.children.length ? `(${total}) ${title}` : title;
}

function standStill() {
  clearTimeout(stillness);
  stillness = setTimeout(() => {
    stillness = null;
    // One that is still there after this did not reach its table, and can be pressed again.
    for (const item of needs.querySelectorAll(".seen")) item.classList.remove("seen");
    showNeeds();
  }, STILL_MS);
}

function apply(update) {
  for (const { name, row, need } of update.tables) {
    showRow(name, parse(row));
    needsToShow.set(name, parse(need));
  }
  showNeeds();
  if ("seen" in update) seen.innerHTML = update.seen;
  if ("broker" in update) warn(update.broker);
  if ("reports" in update && shownReports !== update.reports) {
    reports.innerHTML = shownReports = update.reports;
  }
}

attend.addEventListener("submit", (event) => {
  event.preventDefault();
  const item = event.submitter.closest("li");
  standStill();
  if (item.classList.contains("seen")) return;
  item.classList.add("seen");
  const body = new URLSearchParams({ table: event.submitter.value });
  fetch(attend.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
});

// A tick that only the page's text has set would be lost when its row is redrawn.
for (const box of tables.querySelectorAll(":checked")) box.checked = true;

follow({
  address: () => `events?lang=${document.documentElement.lang}`,
  silenceMs: SILENCE_MS,
  onUpdate: apply,
  onState(state) {
    if (state !== "live") warn(banner.dataset.lost); // The next update clears it.
  },
});
