// A refresh comes at any moment, so it must not disturb whoever is typing or tapping.

(() => {
  const FIELDS = "input:not([type=hidden]), textarea, select";
  const sent = new WeakMap();
  let refreshing = false;
  let overtaken = false;
  let typed = new Map();
  let pressed = false;
  let retry;

  const isRefresh = (element) => "refresh" in element.dataset;
  const refresh = () => htmx.trigger(document.body, "changed");
  const ticks = (field) => field.matches("[type=checkbox], [type=radio]");
  const stateOf = (field) => (ticks(field) ? field.checked : field.value);

  function isUnsent(field) {
    const given = field.options ? ([...field.options].find((it) => it.defaultSelected) ?? field.options[0])?.value
      : ticks(field) ? field.defaultChecked : field.defaultValue;
    return stateOf(field) !== given && stateOf(field) !== sent.get(field);
  }

  // With no id, a field is known by its name and by what its form says of itself.
  function identity(field) {
    const hidden = [...(field.form?.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken], [name=idempotency_key])") ?? [])];
    const form = [field.form?.getAttribute("hx-post"), field.form?.getAttribute("action"), ...hidden.map((it) => it.value)];
    return field.id || JSON.stringify([form, field.name, ticks(field) && field.value]);
  }

  // Replacing a button would lose the tap on it, the taps queued behind it, and word of their failure.
  const isTapping = () => pressed || document.querySelector("[hx-swap-oob] .htmx-request[hx-post]");
  const refreshAfterTap = () => (isTapping() ? (retry = setTimeout(refreshAfterTap, 50)) : refresh());
  addEventListener("pointerdown", ({ target }) => (pressed = !!target.closest("[hx-swap-oob] :is(button, a, summary, label)")));
  for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(end, () => setTimeout(() => (pressed = false)));
  }

  const markup = (element) => element.innerHTML?.replace(/name="(csrfmiddlewaretoken|idempotency_key)" value="\w+"/g, "");

  // The address has the search or the page number as it is now.
  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (!isRefresh(elt) || elt.hasAttribute("hx-include")) return;
    for (const [name, value] of new URLSearchParams(location.search)) formData.append(name, value);
  });

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
    if (isRefresh(elt)) overtaken = false;
    if (requestConfig.verb === "get") return;
    for (const field of (elt.form ?? elt).elements ?? []) sent.set(field, stateOf(field));
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, xhr } }) => {
    if (successful) return;
    for (const field of (elt.form ?? elt).elements ?? []) sent.delete(field);
    if (!isRefresh(elt) || (xhr.status > 0 && xhr.status < 500)) return;
    clearTimeout(retry);
    retry = setTimeout(() => document.hidden || refresh(), 5000);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { elt } = detail.requestConfig;
    refreshing = isRefresh(elt);
    if ("live" in elt.dataset) overtaken = true;
    // Overtaken: a form has meanwhile shown a newer result than this one.
    if (refreshing && detail.shouldSwap && (overtaken || isTapping())) {
      detail.shouldSwap = false;
      clearTimeout(retry);
      refreshAfterTap();
    }
  });

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    typed = new Map();
    if (!refreshing) return;
    // A refresh speaks of what is saved, and a form that holds more than that knows better.
    const status = detail.target.closest("[data-autosave]")?.querySelector("[data-status]")?.dataset.status;
    const unsaved = status === "saving" || status === "unsaved";
    if (unsaved || markup(detail.fragment) === markup(detail.target)) detail.shouldSwap = false;
    for (const field of detail.target.querySelectorAll(FIELDS)) {
      const focused = field === document.activeElement;
      if (!focused && !isUnsent(field)) continue;
      typed.set(identity(field), { field, focused, caret: [field.selectionStart, field.selectionEnd] });
    }
  });

  // What asks for an answer comes into view by itself, unless someone is typing.
  const arrivals = () => [...document.querySelectorAll("[data-arrival]")];
  const arrived = new Set(arrivals().map((it) => it.dataset.arrival));
  document.addEventListener("htmx:oobAfterSwap", () => {
    const news = arrivals().filter((it) => !arrived.has(it.dataset.arrival));
    for (const it of news) arrived.add(it.dataset.arrival);
    if (!document.activeElement.matches("textarea, input:read-write")) news[0]?.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
    const area = target.isConnected ? target : document.getElementById(target.id);
    for (const fresh of typed.size && area ? area.querySelectorAll(FIELDS) : []) {
      const { field, focused, caret } = typed.get(identity(fresh)) ?? {};
      if (!field || field === fresh) continue;
      if (isUnsent(field)) fresh[ticks(field) ? "checked" : "value"] = stateOf(field);
      if (!focused) continue;
      fresh.focus({ preventScroll: true });
      if (typeof caret[0] === "number") fresh.setSelectionRange(...caret);
    }
    typed = new Map();
  });
})();
