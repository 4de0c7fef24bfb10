// A service worker: when the site cannot be reached, it gives the copy of a sheet that last_seen.js has kept.

const SHEET = /^\/campaigns\/\d+\/characters\/\d+\/$/;
// Where an icon on a home screen may start.
const ABOVE_SHEETS = /^\/(campaigns\/\d+\/)?$/;
// With a weak signal, a request hangs and does not fail. A reload waits longer, or a slow line would never get past the copy.
const patience = (request) => (["no-cache", "reload"].includes(request.cache) ? 30_000 : 6000);

async function copiesUnder(path) {
  const copies = [];
  for (const name of await caches.keys()) {
    const sheet = name.split(":")[2];
    const page = sheet?.startsWith(path) && (await caches.match(sheet, { cacheName: name }));
    if (page) copies.push({ name, sheet, page, at: Number(page.headers.get("X-Seen-At")) });
  }
  return copies.sort((one, other) => other.at - one.at);
}

async function open(request, path) {
  const asked = fetch(request);
  const copies = await copiesUnder(path).catch(() => []);
  if (!copies.length) return asked;
  const answer = await Promise.race([asked.catch(() => null), new Promise((done) => setTimeout(done, patience(request)))]);
  // The sheet, or the whole campaign, is no longer this player's.
  if (answer?.status === 404) await Promise.all(copies.map((it) => caches.delete(it.name)));
  if (answer && answer.status < 502) return answer;
  const [{ sheet, page }] = copies;
  return sheet === path ? page : Response.redirect(sheet);
}

const kept = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    if (SHEET.test(path) || ABOVE_SHEETS.test(path)) event.respondWith(open(request, path));
  } else if (path.startsWith("/static/")) {
    // Its address changes with its content.
    event.respondWith(kept(request).then((it) => it ?? fetch(request)));
  } else if (request.destination === "image") {
    event.respondWith(fetch(request).catch(async () => (await kept(request)) ?? Response.error()));
  }
});
