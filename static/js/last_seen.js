// Keeps a still copy of a player's sheet on the device, for when there is no network.
// Browsers allow it only under HTTPS, or on localhost.

(async () => {
  if (!("serviceWorker" in navigator && "caches" in window)) return;
  const parts = () => document.getElementById("last-seen");
  if (!(await navigator.serviceWorker.register(parts().dataset.worker, { scope: "/" }).catch(() => null))) return;
  const LEFT_OUT = "script, template, noscript, link[rel=manifest], input[type=hidden], #notices, #connection, #messages, #drafts";
  const POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
  let timer;

  function stillCopy(at) {
    // In a document of its own, so that nothing in it loads.
    const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
    const all = (selector) => copy.querySelectorAll(selector);
    copy.hidden = false;
    const options = document.querySelectorAll("option");
    all("option").forEach((it, place) => (it.defaultSelected = options[place].selected));
    for (const it of all(LEFT_OUT)) it.remove();
    for (const it of all("[style]")) it.removeAttribute("style");
    for (const it of all("a:not([href^='#'])")) it.removeAttribute("href");
    for (const it of all("button, input, select")) it.disabled = true;
    for (const it of all("input")) Object.assign(it, { defaultValue: it.value, defaultChecked: it.checked });
    for (const it of all("textarea")) Object.assign(it, { defaultValue: it.value, readOnly: true });
    copy.querySelector("main").prepend(parts().content.cloneNode(true));
    const format = new Intl.DateTimeFormat(copy.lang, { dateStyle: "medium", timeStyle: "short" });
    Object.assign(copy.querySelector(".last-seen time"), { dateTime: at.toISOString(), textContent: format.format(at) });
    return copy;
  }

  function filesOf(copy) {
    const named = [...copy.querySelectorAll("link[href], script[src]")].map((it) => it.getAttribute("href") ?? it.getAttribute("src"));
    const fonts = performance.getEntriesByType("resource").map((it) => it.name).filter((it) => it.includes("/static/fonts/"));
    const pictures = [...document.images].map((it) => it.currentSrc).filter(Boolean);
    return [...new Set([...named, ...fonts, ...pictures].map((it) => new URL(it, location.href).href))];
  }

  async function keep(at) {
    const cache = parts() && (await device.cacheFor(location.pathname));
    if (!cache) return;
    const copy = stillCopy(at);
    const [page, files] = [location.origin + location.pathname, filesOf(copy)];
    const had = (await cache.keys()).map((it) => it.url);
    await Promise.allSettled(files.filter((it) => !had.includes(it)).map((it) => cache.add(it)));
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY, "X-Seen-At": at.getTime() };
    await cache.put(page, new Response(`<!doctype html>${copy.outerHTML}`, { headers }));
    for (const it of had) if (it !== page && !files.includes(it)) await cache.delete(it, { ignoreVary: true });
  }

  function keepSoon(delay) {
    const at = new Date();
    clearTimeout(timer);
    // Storage may be full, and the sheet works without it.
    timer = setTimeout(() => keep(at).catch(() => {}), delay);
  }

  document.addEventListener("refreshed", () => keepSoon(300));
  // A page that hears from the server is still true, however long ago it changed.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && document.getElementById("connection").dataset.state === "live") keepSoon(0);
  });
  await document.fonts.ready;
  keepSoon(0);
})();
