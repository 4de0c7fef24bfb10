// What this browser keeps for the signed-in person: drafts, writes that the server has yet to answer, and last-seen sheets.

const device = (() => {
  const { user } = document.getElementById("notices").dataset;
  const WHO = "signed-in";
  const prefix = (kind) => `melestra:${user}:${kind}:`;
  let open = true;

  // Storage may be switched off, or full.
  function attempt(action, otherwise) {
    try {
      return open ? action() : otherwise;
    } catch {
      return otherwise;
    }
  }

  const get = (kind, key) => attempt(() => JSON.parse(localStorage.getItem(prefix(kind) + key)), null);
  const set = (kind, key, value) => attempt(() => (localStorage.setItem(prefix(kind) + key, JSON.stringify(value)), true), false);
  const remove = (kind, key) => attempt(() => localStorage.removeItem(prefix(kind) + key));
  const keys = (start) => attempt(() => Object.keys(localStorage).filter((it) => it.startsWith(start)), []);
  const all = (kind) => keys(prefix(kind)).map((it) => get(kind, it.slice(prefix(kind).length))).filter(Boolean);

  const cacheFor = (path) => (isSomeoneElse() ? null : caches.open(`melestra:${user}:${path}`));

  async function dropCaches(but) {
    if (!("caches" in window)) return;
    for (const name of await caches.keys().catch(() => [])) if (name.split(":")[1] !== but) caches.delete(name);
  }

  function signOut() {
    dropCaches();
    attempt(() => {
      for (const key of [...keys(`melestra:${user}:`), ...keys("melestra::"), WHO]) localStorage.removeItem(key);
      sessionStorage.clear();
    });
    open = false;
  }

  function blankAndReload() {
    open = false;
    document.documentElement.hidden = true;
    location.reload();
  }

  // A sign-in also ends by running out, or from another device.
  dropCaches(user);
  if (user) attempt(() => localStorage.setItem(WHO, user));
  // Another tab has signed out, or signed someone else in.
  addEventListener("storage", ({ key, newValue }) => user && key === WHO && newValue !== user && blankAndReload());
  // WebKit brings a page back from memory, whatever its headers say and whoever is signed in by then.
  addEventListener("pagehide", ({ persisted }) => persisted && (document.documentElement.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && blankAndReload());

  const isSomeoneElse = () => !open || (!!user && attempt(() => localStorage.getItem(WHO) ?? user, user) !== user);
  return { get, set, remove, all, cacheFor, signOut, isSomeoneElse };
})();
