// An event stream that finds its server again after a restart or a lost connection.

const RETRY_MS = 1000;
// A link that is unknown or withdrawn. The page itself then says which.
const DEAD_LINK = [403, 404, 410];

/**
 * `address()` is asked at each attempt. `onState` gets "live", "lost" or "closed".
 * A stream that is quiet for `silenceMs` is lost: a dead Wi-Fi link gives no other sign.
 */
export function follow({ address, silenceMs, onUpdate, onState }) {
  let source;
  let timer;
  let state;

  function report(next) {
    // A table that has said that it is switched off is not called lost afterwards.
    if (next !== state && !(state === "closed" && next === "lost")) onState((state = next));
  }

  function disconnect() {
    clearTimeout(timer);
    source?.close();
  }

  function retry(why) {
    disconnect();
    report(why);
    timer = setTimeout(connect, RETRY_MS);
  }

  function expectMore() {
    clearTimeout(timer);
    timer = setTimeout(retry, silenceMs, "lost");
  }

  function connect() {
    disconnect();
    // A browser allows a site six connections, which tabs in the background would use up.
    if (document.hidden) return;
    source = new EventSource(address());
    expectMore();
    source.addEventListener("alive", expectMore);
    source.addEventListener("message", (event) => {
      expectMore();
      report("live");
      onUpdate(JSON.parse(event.data));
    });
    source.addEventListener("reload", () => {
      disconnect();
      location.reload();
    });
    source.addEventListener("closed", () => retry("closed"));
    source.addEventListener("error", async () => {
      const turnedAway = source.readyState === EventSource.CLOSED;
      retry("lost");
      const page = turnedAway && (await fetch(location, { method: "HEAD" }).catch(() => null));
      if (DEAD_LINK.includes(page?.status)) location.reload();
    });
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
