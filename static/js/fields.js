// A form's values by field, and which of them the server does not have. A list of rows is one field.

const fields = (() => {
  // What `{% form_keys %}` writes. The outbox sends its own, and a fresh copy of the page has none.
  const KEYS = ["csrfmiddlewaretoken", "idempotency_key"];
  const bases = new WeakMap();
  const ticks = (it) => it.type === "checkbox" || it.type === "radio";
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isTyped = (it) => it.name && it.matches("textarea, select, input:not([type=hidden], [type=password], [type=file], [type=submit])");
  const listOf = (form, name) => [...form.querySelectorAll("[data-rows]")].find((it) => it.dataset.rows === name);
  const named = (form, name) => [...form.elements].filter((it) => it.name === name && isTyped(it));
  const nameOf = (control) => control.closest("[data-rows]")?.dataset.rows ?? control.name;

  // A field may be named "id" or "action", and so hide the form's own property.
  const identity = (form) => form.getAttribute("id") ?? form.getAttribute("action") ?? form.getAttribute("method") ?? "";

  function valuesOf(control, asGiven) {
    if (ticks(control)) return (asGiven ? control.defaultChecked : control.checked) ? [control.value] : [];
    if (!control.options) return [asGiven ? control.defaultValue : control.value];
    const chosen = [...control.options].filter((it) => (asGiven ? it.defaultSelected : it.selected));
    return (chosen.length || control.multiple ? chosen : [...control.options].slice(0, 1)).map((it) => it.value);
  }

  function gather(controls, keyOf, asGiven) {
    const values = Object.create(null);
    for (const it of controls) (values[keyOf(it)] ??= []).push(...valuesOf(it, asGiven));
    return values;
  }

  function read(form, asGiven = false) {
    const loose = [...form.elements].filter((it) => isTyped(it) && !it.closest("[data-rows]"));
    const values = gather(loose, (it) => it.name, asGiven);
    for (const list of form.querySelectorAll("[data-rows]")) {
      values[list.dataset.rows] = [...list.children].map((row) => readRow(row, asGiven));
    }
    return values;
  }

  // A row's inputs are `foes-7-count`.
  const parts = (control) => control.name.match(/-(\d+)-(.*)/);
  function readRow(row, asGiven) {
    const controls = [...row.querySelectorAll("[name]")];
    return { index: parts(controls[0])[1], cells: gather(controls, (it) => parts(it)[2], asGiven) };
  }

  function put(control, values) {
    if (ticks(control)) control.checked = values.includes(control.value);
    else if (control.options) for (const option of control.options) option.selected = values.includes(option.value);
    else control.value = values[0] ?? "";
  }

  function newRow(list, index) {
    const pattern = document.querySelector(`[data-pattern="${list.dataset.rows}"]`).innerHTML;
    list.insertAdjacentHTML("beforeend", pattern.replaceAll("__index__", index));
    return list.lastElementChild;
  }

  function write(form, name, value) {
    const list = listOf(form, name);
    if (!list) return named(form, name).forEach((it) => put(it, value));
    const old = new Map([...list.children].map((row) => [readRow(row).index, row]));
    list.replaceChildren();
    for (const { index, cells } of value) {
      const row = list.appendChild(old.get(index) ?? newRow(list, index));
      for (const it of row.querySelectorAll("[name]")) put(it, cells[parts(it)[2]] ?? []);
    }
  }

  // The server numbers rows from 0. Each row of the page takes the number of the fresh row that it is.
  function renumber(list, fresh) {
    const free = new Map([...list.children].map((row) => [row, readRow(row)]));
    const wanted = [...fresh.children].map((row) => readRow(row));
    const take = (fits) => [...free].find(([row, it]) => fits(it) && free.delete(row));
    const pairs = wanted.map(({ cells }) => take((it) => same(it.cells, cells))).map((it) => it ?? take(() => true));
    for (const row of free.keys()) row.remove();
    pairs.forEach((pair, place) => {
      const [before, after] = [pair?.[1].index, wanted[place].index].map((index) => `${list.dataset.rows}-${index}-`);
      for (const it of pair && before !== after ? pair[0].querySelectorAll("[id], [name]") : []) {
        for (const name of ["id", "name"]) if (it[name]) it[name] = it[name].replace(before, after);
      }
    });
  }

  // The values that the server is known to have, or to have given.
  function base(form) {
    if (!bases.has(form)) bases.set(form, read(form, true));
    return bases.get(form);
  }

  const unsaved = (form) => Object.fromEntries(Object.entries(read(form)).filter(([name, it]) => !same(it, base(form)[name])));
  const isDirty = (form) => Object.keys(unsaved(form)).length > 0;

  // What the server needs, for each field, to merge an edit with someone else's.
  const seenInput = (form) => form.querySelector("input[name=seen]");
  const seen = (form) => JSON.parse(seenInput(form)?.value || "{}");
  const see = (form, marks) => seenInput(form) && (seenInput(form).value = JSON.stringify({ ...seen(form), ...marks }));

  const pick = (values, names) => Object.fromEntries(Object.entries(values).filter(([name]) => names.includes(name)));
  const hasPassword = (form) => !!form.querySelector("[type=password]");

  // A browser restores controls by name, and so onto the wrong rows once they are renumbered. Drafts do it instead.
  function withoutRestoring(area) {
    for (const form of area.querySelectorAll("form")) if (!hasPassword(form)) form.setAttribute("autocomplete", "off");
  }
  withoutRestoring(document);
  const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const form of document.forms) {
    const given = base(form);
    if (returned && !hasPassword(form)) for (const name in unsaved(form)) write(form, name, given[name]);
  }
  document.addEventListener("morphing", ({ detail }) => withoutRestoring(detail));
  document.addEventListener("morphed", () => [...document.forms].forEach(base));

  return { KEYS, read, write, newRow, renumber, listOf, nameOf, identity, base, unsaved, isDirty, seen, see, same, pick, hasPassword };
})();
