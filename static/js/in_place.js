// A long text is drawn until it is edited, and then stays a field until Done: closing it on blur would move
// whatever is being pressed.

(() => {
  const edited = new Set();

  function edit(part) {
    if (!part) return;
    edited.add(part.id);
    delete part.dataset.drawn;
  }

  for (const change of ["focusin", "input"]) {
    document.addEventListener(change, ({ target }) => target.matches("textarea") && edit(target.closest(".in-place")));
  }

  document.addEventListener("click", ({ target }) => {
    const part = target.closest(".in-place");
    if (!part) return;
    const area = part.querySelector("textarea");
    if (target.closest("[data-draws]")) {
      edited.delete(part.id);
      if (!area.value.trim() || area.matches("[aria-invalid=true]")) return;
      // With no network, what is drawn would be the text from before.
      if (area.form.querySelector("[data-status=unsaved]")) return;
      part.dataset.drawn = "";
      part.querySelector("[data-edits]").focus();
    } else if (target.closest("[data-edits]") || (target.closest(".drawn") && !target.closest("a, button") && getSelection().isCollapsed)) {
      edit(part);
      area.setSelectionRange(area.value.length, area.value.length);
      area.focus();
    }
  });

  document.addEventListener("morphing", ({ detail }) => {
    for (const part of detail.querySelectorAll(".in-place")) if (edited.has(part.id)) delete part.dataset.drawn;
  });

  // A draft was put back.
  for (const area of document.querySelectorAll(".in-place textarea")) if (area.value !== area.defaultValue) edit(area.closest(".in-place"));
})();
