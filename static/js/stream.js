// Hears of changes from the server, and has the page refresh itself.
// It reads with fetch, since EventSource hides both the heartbeats and the reason for a refusal.

(() => {
  const notice = document.getElementById("connection");
  if (!notice || !("follows" in document.body.dataset)) return;
  const url = notice.dataset.events;
  const SILENCE = 40_000; // two heartbeats missed
  const WITHOUT_STREAMS = 30_000;
  let current = null;
  let failures = 0;
  let retry, watchdog, warning;

  function show(state) {
    clearTimeout(warning);
    warning = null;
    notice.dataset.state = state;
    notice.textContent = notice.dataset[state] ?? "";
  }

  function disconnect() {
    clearTimeout(retry);
    clearTimeout(watchdog);
    current?.abort();
    current = null;
  }

  function expectMore() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => (show("lost"), connect()), SILENCE);
  }

  // Whether the server streamed at all.
  async function listen(body) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let opened = false;
    let rest = "";
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      expectMore();
      const lines = (rest + read.value).split("\n");
      rest = lines.pop();
      if (lines.includes(": open")) {
        opened = true;
        failures = 0;
        show("live");
      }
      // On opening too: anything may have happened since the page, or the last stream.
      if (lines.includes(": open") || lines.includes("event: changed")) refresh.soon();
      for (const line of lines) if (line.startsWith("data: ") && line !== "data: changed") refresh.about(line.slice(6).split(" "));
    }
    return opened;
  }

  async function connect() {
    disconnect();
    // A browser allows a site six connections, so a hidden tab gives its own up.
    if (document.hidden) return;
    const mine = (current = new AbortController());
    let status = 0;
    expectMore();
    try {
      const response = await fetch(url, { headers: { Accept: "text/event-stream", "X-Page-Form": "1" }, signal: mine.signal });
      status = response.status;
      if (response.ok && !(await listen(response.body))) {
        disconnect();
        show("polling");
        retry = setTimeout(() => (refresh.soon(), connect()), WITHOUT_STREAMS);
      }
    } catch {
      // The network, the server or this page has dropped it.
    }
    if (current !== mine) return;
    disconnect();
    if (status === 404) return show("removed");
    if (status === 401) show("signedOut");
    // A stream that comes straight back is not worth a warning.
    else warning ??= setTimeout(() => show("lost"), 2000);
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 4000) * (1 + Math.random() / 2));
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => (show("lost"), connect()));
  addEventListener("pagehide", disconnect);
  connect();
})();
