// Every write goes out from here, in order, under a key of its own, and again until the server answers.
// It is kept on the device meanwhile, so whichever page is open next carries on; the key makes that safe.

const outbox = (() => {
  const MINUTE = 60_000;
  // A tap speaks of the moment. An edit or a count holds for as long as the server remembers keys.
  const LIFE = { brief: 10 * MINUTE, lasting: 6 * 24 * 60 * MINUTE };
  const AGAIN = [401, 408, 502, 503, 504];
  const queue = [];
  let sending = false;
  let failures = 0;
  let retry;

  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
  const store = (entry) => entry.storable && (entry.stored = device.set("write", entry.key, { ...entry, stored: true }));
  // crypto.randomUUID is missing over plain HTTP.
  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((it) => it.toString(16).padStart(8, "0")).join("");

  function drop(entry) {
    if (queue.includes(entry)) queue.splice(queue.indexOf(entry), 1);
    device.remove("write", entry.key);
  }

  // Signing in again, in another tab, changes the token that this page was given.
  const token = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value;

  async function post({ key, url, body, headers }) {
    const hasFile = body.some(([, value]) => value instanceof File);
    const data = hasFile ? new FormData() : new URLSearchParams();
    for (const pair of body) data.append(...pair);
    const response = await fetch(url, {
      method: "POST",
      body: data,
      headers: { ...headers, "Idempotency-Key": key, "X-CSRFToken": token() },
      // It outlives a closing tab, which a browser allows up to 64 kB.
      keepalive: document.hidden && !hasFile && `${data}`.length < 60_000,
      signal: hasFile ? null : AbortSignal.timeout(20_000),
    });
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    const { ok, status } = response;
    return { ok, status, plain, text: await response.text(), redirect: response.headers.get("HX-Redirect") };
  }

  // Until it may have, from this tab or another, a newer write can take its place.
  const mayHaveArrived = (entry) => entry.tried || (entry.stored && (device.get("write", entry.key) ?? { tried: true }).tried);

  async function attempt(entry) {
    if (Date.now() - entry.at > LIFE[entry.life]) return { expired: true };
    const [wasTried, wasOnline] = [mayHaveArrived(entry), navigator.onLine];
    entry.tried = true;
    store(entry);
    const slow = setTimeout(tell, 2500, "write:slow");
    const answer = await post(entry).catch(() => null);
    clearTimeout(slow);
    // What the device may not keep cannot wait for a sign-in. It may itself have ended the last one.
    if (answer?.status === 401 && !entry.storable) return { ok: true, status: 204, redirect: location.href };
    if (answer ? answer.status === 401 : !wasOnline) entry.tried = wasTried;
    store(entry);
    return answer;
  }

  async function send() {
    clearTimeout(retry);
    if (sending) return;
    sending = true;
    while (queue.length && !device.isSomeoneElse()) {
      const [entry] = queue;
      if (adopted.includes(entry) && !device.get("write", entry.key) && !entry.tried) {
        drop(entry);
        continue;
      }
      const answer = await attempt(entry);
      if (!answer || AGAIN.includes(answer.status)) {
        retry = setTimeout(send, Math.min(500 * 2 ** failures++, 5000));
        tell("write:stalled", { answer });
        break;
      }
      failures = 0;
      drop(entry);
      tell("write:answered", { entry, answer });
    }
    sending = false;
  }

  function add(details) {
    const entry = { ...details, key: newKey(), at: Math.max(Date.now(), (queue.at(-1)?.at ?? 0) + 1) };
    queue.push(entry);
    store(entry);
    send();
    return entry.key;
  }

  // From earlier pages, or from another tab, which may yet take one back.
  const adopted = device.all("write").sort((one, other) => one.at - other.at);
  queue.push(...adopted);
  addEventListener("started", send);
  addEventListener("online", send);
  document.addEventListener("visibilitychange", () => document.hidden || send());
  addEventListener("beforeunload", (event) => queue.some((it) => it.storable && !it.stored) && event.preventDefault());

  return { AGAIN, newKey, token, add, drop, mayHaveArrived, waiting: () => [...queue], isStalled: () => failures > 0 };
})();
