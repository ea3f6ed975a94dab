// Waits while the table changes networks. The page loads again once it can say how that went.

const EVERY_MS = 2000;
const PATIENCE_MS = 5000;

async function isOver() {
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(`${location.pathname}/progress`, { signal });
    return !response.ok || !(await response.json()).joining;
  } catch {
    return false;
  }
}

do await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
while (!(await isOver()));
location.replace(location.href);
