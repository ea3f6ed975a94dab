// What the table says: in the log, in the box of the latest words, and to a screen reader.

import { parse } from "./morph.js";
import { isOn } from "./switches.js";

const MOST_LOGGED = 60;
const MOST_AT_ONCE = 8; // After a long absence, the rest is only in the log.
const MOST_SHOWN = 4;
const READING_MS = 4000;
const ANNOUNCED_FOR_MS = 30_000;

const log = document.getElementById("log");
const latest = document.getElementById("latest");
const announcer = document.getElementById("announcer");
let shownAt = -Infinity;

/** Only ever adds to the live region: a screen reader may drop text that is replaced unread. */
export function announce(text) {
  if (!text || (document.getElementById("announce") && !isOn("announce"))) return;
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  announcer.append(paragraph);
  setTimeout(() => paragraph.remove(), ANNOUNCED_FOR_MS);
}

/** An answer replaces the words before it. News that follows closely is added to them. */
function show(sentence, isNews) {
  if (!isNews || performance.now() - shownAt > READING_MS) latest.replaceChildren();
  shownAt = performance.now();
  sentence.append(" ");
  latest.append(sentence);
  while (latest.children.length > MOST_SHOWN) latest.firstChild.remove();
  // Scrolls only as far as it must to show the new sentence from its start.
  const box = latest.parentElement;
  box.scrollTop = Math.min(sentence.offsetTop, box.scrollHeight - box.clientHeight);
}

/** Whoever presses a button has read what was there, so the answer stands alone. */
export function markRead() {
  shownAt = -Infinity;
}

/** The page's own answer to a press. */
export function say(text, style = "") {
  const sentence = document.createElement("span");
  Object.assign(sentence, { textContent: text, className: style });
  show(sentence, false);
  announce(text);
}

export function record(lines) {
  for (const line of lines) log?.prepend(parse(line.html));
  while (log?.children.length > MOST_LOGGED) log.lastElementChild.remove();
  const news = lines.filter((line) => line.announce).slice(-MOST_AT_ONCE);
  news.forEach((line, index) => {
    const sentence = parse(line.html).querySelector(".said");
    announce(sentence.textContent);
    show(sentence, line.waits || index > 0);
  });
}
