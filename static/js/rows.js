// Adding, counting and removing a form's rows, and other buttons that fill in a field.
// Each ends in an "input" event, so the server sees an edit like any other.

const formRows = (() => {
  const edited = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
  const inputs = (row, field) => [...row.querySelectorAll(`[name$="-${field}"]`)];

  function set(input, value) {
    if (input.type === "checkbox") input.checked = Array.isArray(value) ? value.includes(input.value) : value;
    else if (input.type === "radio") input.checked = input.value === value;
    else input.value = Array.isArray(value) ? value.join(", ") : value ?? "";
  }

  function write(row, field, value) {
    for (const input of inputs(row, field)) set(input, value);
  }

  const holds = (row, field, value) =>
    inputs(row, field).every((input) => (input.type === "checkbox" ? input.checked === value : input.value === `${value}`));

  function step(row, by) {
    const [count] = inputs(row, "count");
    const next = (parseInt(count.value, 10) || 0) + by;
    if (next < 1) return remove(row);
    count.value = next;
    edited(count);
  }

  function remove(row) {
    const list = row.parentElement;
    const neighbour = row.nextElementSibling ?? row.previousElementSibling;
    row.remove();
    (neighbour?.querySelector("button") ?? document.querySelector(`[data-add="${list.dataset.rows}"]`))?.focus();
    edited(list);
  }

  function append(name, values) {
    const list = document.querySelector(`[data-rows="${name}"]`);
    const used = [...list.querySelectorAll("[name]")].map((input) => parseInt(input.name.slice(name.length + 1), 10));
    // Never an index that was used before: an answer on its way may still speak of that row.
    list.dataset.last = Math.max(list.dataset.last ?? -1, ...used) + 1;
    const row = fields.newRow(list, list.dataset.last);
    for (const [field, value] of Object.entries(values)) write(row, field, value);
    return row;
  }

  function replace(name, rows) {
    const old = [...document.querySelector(`[data-rows="${name}"]`).children];
    for (const values of rows) write(append(name, values), "away", values.away ?? values.present === false);
    for (const row of old) row.remove();
  }

  function add(button) {
    const { add: name, fill, counted } = button.dataset;
    const values = JSON.parse(fill ?? "{}");
    if (counted !== undefined) {
      const rows = [...document.querySelector(`[data-rows="${name}"]`).children];
      const same = rows.find((row) => Object.entries(values).every(([field, value]) => holds(row, field, value)));
      return step(same ?? append(name, values), 1);
    }
    const row = append(name, values);
    if (fill) edited(row);
    else row.querySelector("input:not([type=hidden])").focus();
  }

  async function copy(button) {
    const field = document.getElementById(button.dataset.copy);
    const text = field?.value ?? location.href;
    field?.select();
    // Over plain HTTP, as on a home network, browsers offer no clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => prompt("", text));
    else if (!(field && document.execCommand("copy"))) return prompt("", text);
    const label = button.textContent;
    if (label === button.dataset.done) return;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = label), 2000);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const { dataset } = button;
    if ("add" in dataset) add(button);
    if ("step" in dataset) step(button.closest("[data-row]"), Number(dataset.step));
    if ("remove" in dataset) remove(button.closest("[data-row]"));
    if ("print" in dataset) print();
    if ("copy" in dataset) copy(button);
    if ("set" in dataset) {
      const field = button.form.elements[dataset.set];
      field.value = button.value;
      edited(field);
    }
    if ("empties" in dataset && button.type === "button") {
      document.getElementById(dataset.empties).replaceChildren();
      document.querySelector(`[data-rows="${dataset.add}"] > :last-child [data-step="1"]`)?.focus({ preventScroll: true });
    }
  });

  return { set, replace };
})();
