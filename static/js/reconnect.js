// The still copy of a sheet gives way to the real one as soon as the site answers.

(() => {
  async function ask() {
    if (document.hidden) return;
    const answer = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(4000) }).catch(() => null);
    if (answer?.ok) location.reload();
  }

  setInterval(ask, 5000);
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", ask);
  // Another tab has signed out, or signed someone else in.
  addEventListener("storage", ({ key }) => key === "signed-in" && (document.documentElement.hidden = true));
  addEventListener("pageshow", ({ persisted }) => persisted && ((document.documentElement.hidden = true), location.reload()));
})();
