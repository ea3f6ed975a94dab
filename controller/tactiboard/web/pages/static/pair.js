// Waits for the press at the table. The page then leads on, or says why it does not.

const RETRY_MS = 1000;
const { page } = document.currentScript.dataset;
let isCancelling = false;

async function isAnswered() {
  try {
    const response = await fetch(`${location.pathname}/outcome`);
    if (response.ok) return Boolean((await response.json()).outcome);
    if (response.status < 500) return true;
  } catch {
    // The table is off. A reload now would leave only the browser's own error page.
  }
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return false;
}

async function waitForAnswer() {
  while (!(await isAnswered()));
  if (!isCancelling) location.reload();
}

document.addEventListener("submit", () => (isCancelling = true));
// So that a request that nobody waits for keeps no other device out.
addEventListener("pagehide", () => navigator.sendBeacon(`${location.pathname}/closed?page=${page}`));
addEventListener("pageshow", (event) => event.persisted && location.reload());
waitForAnswer();
