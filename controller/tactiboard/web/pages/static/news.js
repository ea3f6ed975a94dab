// What the table says: in the log, in the box of the latest words, and to a screen reader.

import { parse } from "./morph.js";
import { isOn } from "./switches.js";

const MOST_LOGGED = 60;
const MOST_AT_ONCE = 8; // After a long absence, the rest is only in the log.
const SIZES = ["large", "medium", "small"];
const ANNOUNCED_FOR_MS = 30_000;

const log = document.getElementById("log");
const latest = document.getElementById("latest");
const announcer = document.getElementById("announcer");

/** Only ever adds to the live region: a screen reader may drop text that is replaced unread. */
export function announce(text) {
  if (!text || (document.getElementById("announce") && !isOn("announce"))) return;
  const paragraph = document.createElement("p");
  paragraph.textContent = text;
  announcer.append(paragraph);
  setTimeout(() => paragraph.remove(), ANNOUNCED_FOR_MS);
}

/** Long words get smaller type. If they still do not fit, the move or the newest order is in view. */
function fit() {
  const box = latest.parentElement;
  const overflows = () => box.scrollHeight > box.clientHeight;
  for (const size of SIZES) {
    box.dataset.size = size;
    if (!overflows()) break;
  }
  box.toggleAttribute("data-overflows", overflows());
  const order = [...latest.querySelectorAll('[data-cue="lay"], [data-cue="repair"]')].at(-1);
  box.scrollTop = order?.offsetTop ?? 0;
}

/** The page's own answer to a press. */
export function say(text, style = "") {
  const sentence = document.createElement("span");
  Object.assign(sentence, { textContent: text, className: style });
  latest?.replaceChildren(sentence);
  if (latest) fit();
  announce(text);
}

export function record({ lines, latest: standing }) {
  for (const line of lines) log?.prepend(parse(line.html));
  while (log?.children.length > MOST_LOGGED) log.lastElementChild.remove();
  for (const line of lines.filter((each) => each.announce).slice(-MOST_AT_ONCE)) {
    announce(parse(line.html).querySelector(".said").textContent);
  }
  if (!(latest && standing)) return;
  latest.innerHTML = standing;
  fit();
}

if (latest) new ResizeObserver(fit).observe(latest.parentElement, { box: "border-box" });
