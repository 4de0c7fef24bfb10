// Buttons that write what the server proposes into a form's fields, and undoing that.
// `data-apply` holds the values by name; a list of objects stands for a list of rows.

// A link on another page names a proposal, which is applied on arrival if it is still offered.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-apply-there]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  sessionStorage.setItem(`apply:${link.pathname}`, link.dataset.applyThere);
});

for (const bar of document.querySelectorAll("[data-undo-bar]")) {
  const form = bar.closest("form");
  const key = `undo:${location.pathname}`;
  const KEPT = 20;
  let done = JSON.parse(sessionStorage.getItem(key) ?? "[]");

  const listOf = (name) => form.querySelector(`[data-rows="${name}"]`);
  const mapped = (object, change) => Object.fromEntries(Object.entries(object).map((pair) => [pair[0], change(...pair)]));

  function read(name) {
    if (!listOf(name)) return form.elements[name].value;
    const entry = (input) => [input.name.split("-").at(-1), input.type === "checkbox" ? input.checked : input.value];
    return [...listOf(name).children].map((row) => Object.fromEntries([...row.querySelectorAll("[name]")].map(entry)));
  }

  function write(values) {
    for (const [name, value] of Object.entries(values)) {
      if (listOf(name)) formRows.replace(name, value);
      else for (const input of form.querySelectorAll(`[name="${name}"]`)) formRows.set(input, value);
    }
  }

  // Once a field has been edited by hand, undoing would take that edit with it.
  function showBar() {
    const last = done.at(-1);
    bar.hidden = !last || JSON.stringify(mapped(last.after, read)) !== JSON.stringify(last.after);
    bar.querySelector("span").textContent = bar.hidden ? "" : last.label;
  }

  function remember(steps) {
    done = steps.slice(-KEPT);
    sessionStorage.setItem(key, JSON.stringify(done));
    showBar();
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { apply, undoable, undo, dismiss } = button.dataset;
    if (dismiss !== undefined) return remember([]);
    if (undo !== undefined) {
      write(done.at(-1).before);
      remember(done.slice(0, -1));
    } else if (apply) {
      const values = JSON.parse(apply);
      const before = mapped(values, read);
      write(values);
      if (undoable) {
        remember([...done, { label: undoable, before, after: mapped(values, read) }]);
        bar.querySelector("[data-undo]").focus({ preventScroll: true });
      }
    } else return;
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // A proposal speaks of the form as it was. The answer to this edit brings new ones.
  form.addEventListener("input", ({ target }) => {
    if (target.form && target.form !== form) return;
    for (const button of form.querySelectorAll("[data-apply]")) button.disabled = true;
    showBar();
  });

  document.addEventListener("refreshed", showBar);
  showBar();
  const asked = sessionStorage.getItem(`apply:${location.pathname}`);
  sessionStorage.removeItem(`apply:${location.pathname}`);
  addEventListener("load", () => [...form.querySelectorAll("[data-undoable]")].find((it) => it.dataset.undoable === asked)?.click());
}
