// Forms that save as they are typed in: their status, retries, and not leaving with text unsaved.

for (const form of document.querySelectorAll("[data-autosave]")) {
  const status = form.querySelector("[data-status]");
  let edits = 0;
  let sent = 0;
  let saved = 0;
  let leavingFor = null;
  let retry;

  const save = () => htmx.trigger(form, "submit");
  function show(state) {
    status.dataset.status = state;
    status.textContent = status.dataset[state];
  }

  form.addEventListener("input", ({ target }) => {
    if (target.form && target.form !== form) return;
    edits += 1;
    show("saving");
  });

  form.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (target !== form) return;
    clearTimeout(retry);
    sent = edits;
  });

  form.addEventListener("htmx:afterRequest", ({ target, detail: { successful, xhr } }) => {
    if (target !== form) return;
    if (!successful || form.querySelector(".problems")) {
      leavingFor = null;
      if (xhr.status === 0 || xhr.status >= 500) retry = setTimeout(save, 5000);
      return show("unsaved");
    }
    saved = sent;
    if (saved < edits) return;
    show("saved");
    htmx.trigger(document.body, "saved");
    leavingFor?.click();
    leavingFor = null;
  });

  // A link or an action waits for the save that is on its way.
  document.addEventListener("click", (event) => {
    const way = event.target.closest("a[href]:not([href^='#']), [data-after-save]");
    if (way && "discard" in way.dataset) saved = edits;
    if (!way || saved === edits || status.dataset.status !== "saving") return;
    event.preventDefault();
    event.stopPropagation();
    leavingFor = way;
  }, true);

  addEventListener("online", () => saved < edits && save());
  addEventListener("beforeunload", (event) => saved < edits && event.preventDefault());
}
