// What is typed into a form stays on the device until the server has it, and is put back on return.

const drafts = (() => {
  const area = document.getElementById("drafts");
  const SETTLING = 3000;
  const restored = new Set();
  let failed = false;

  const idOf = (form) => `${location.pathname} ${fields.identity(form)}`;
  const keepsDraft = (form) => form.matches("[method=post]:not(#act, #changelist-form)") && !fields.hasPassword(form);
  const formOf = (id) => [...document.forms].find((it) => keepsDraft(it) && idOf(it) === id);
  const onItsWay = (id) => outbox.waiting().filter((it) => it.draft === id);

  const foldsAround = (it, fold = it.parentElement?.closest("[data-fold]")) => (fold ? [...foldsAround(fold), fold.id] : []);

  // As lines of text, for when the form is gone.
  function asText(form, names) {
    const texts = [...form.elements].filter((it) => it.matches("textarea, input:read-write:not(.number)"));
    const label = (it) => it.labels[0]?.textContent.trim() || it.getAttribute("aria-label") || it.name;
    return texts.filter((it) => it.value && names.includes(fields.nameOf(it))).map((it) => [fields.nameOf(it), `${label(it)}: ${it.value}`]);
  }

  function store(draft) {
    const names = Object.keys(draft.values);
    if (!names.length) return restored.delete(draft.id), device.remove("draft", draft.id);
    failed = !device.set("draft", draft.id, { ...draft, lines: draft.lines.filter(([name]) => names.includes(name)) });
  }

  // `owed` marks a draft that was meant to be saved, and so is pointed to from every page.
  function keep(form, { owed = "autosave" in form.dataset } = {}) {
    if (!keepsDraft(form)) return;
    const id = idOf(form);
    const sent = onItsWay(id).flatMap((it) => Object.keys(it.sent));
    const names = [...Object.keys(fields.unsaved(form)), ...sent];
    store({
      id,
      address: location.pathname,
      title: document.title.replace(/ · [^·]*$/, ""),
      at: Date.now(),
      folds: foldsAround(form),
      values: fields.pick(fields.read(form), names),
      seen: fields.pick(fields.seen(form), names),
      lines: asText(form, names),
      owed: owed || !!device.get("draft", id)?.owed,
    });
  }

  // The server has `sent`, from a form that is no longer open.
  function settle(id, sent, seen) {
    const draft = device.get("draft", id);
    if (!draft) return;
    for (const [name, value] of Object.entries(sent)) if (fields.same(draft.values[name], value)) delete draft.values[name];
    store({ ...draft, seen: { ...draft.seen, ...seen } });
  }

  // Its form holds something else by now, so it is shown to be copied.
  const setApart = (draft, name) => store({ ...draft, id: `${draft.id} ${name}` });

  function discard(id) {
    for (const entry of onItsWay(id)) outbox.drop(entry);
    device.remove("draft", id);
    if (formOf(id)) location.reload();
    else show();
  }

  function notice(kind, draft) {
    const it = document.getElementById("draft-notices").content.querySelector(`[data-draft=${kind}]`).cloneNode(true);
    for (const link of it.querySelectorAll("a")) Object.assign(link, { href: draft.address, textContent: draft.title });
    for (const text of it.querySelectorAll(".prose")) text.textContent = draft.lines.map(([, line]) => line).join("\n");
    if (!draft.lines.length) it.querySelector("details")?.remove();
    it.dataset.id = draft.id;
    return it;
  }

  function show() {
    const sending = device.all("write").map((it) => it.draft);
    const notices = device.all("draft").flatMap((draft) => {
      if (formOf(draft.id)) return restored.has(draft.id) ? notice("restored", draft) : [];
      const here = draft.address === location.pathname;
      if (sending.includes(draft.id) || !(here || draft.owed)) return [];
      // Its form comes with the fold's inside, and takes it back.
      const fold = here && draft.folds?.map((id) => document.getElementById(id)).find((it) => it?.querySelector(":scope > [data-undrawn]"));
      if (fold) return (fold.open = true), [];
      // Such as a total, for a call that has closed.
      if (!draft.lines.length && !Object.keys(draft.seen).length) return here && device.remove("draft", draft.id), [];
      // Another tab may be about to save it.
      return here || Date.now() - draft.at > SETTLING ? notice("stranded", draft) : [];
    });
    const fresh = document.createElement("div");
    fresh.append(...notices);
    morph(area, fresh);
  }

  const met = new WeakSet();
  const restoreInFolds = () => [...document.querySelectorAll("[data-fold] form")].filter((it) => !met.has(it)).forEach(restore);

  function restore(form) {
    met.add(form);
    const draft = keepsDraft(form) && device.get("draft", idOf(form));
    if (!draft) return;
    document.dispatchEvent(new CustomEvent("restoring", { detail: Object.keys(draft.values) }));
    const given = fields.read(form);
    const differing = Object.keys(draft.values).filter((name) => !fields.same(draft.values[name], given[name]));
    for (const name of differing) fields.write(form, name, draft.values[name]);
    fields.see(form, fields.pick(draft.seen, differing));
    const unsaved = Object.keys(fields.unsaved(form));
    // Text whose field is no longer on the form can at least be copied.
    const lost = differing.filter((name) => !(name in fields.base(form) || unsaved.includes(name)));
    if (draft.lines.some(([name]) => lost.includes(name))) setApart({ ...draft, values: fields.pick(draft.values, lost) }, lost);
    if (!unsaved.length) return "follows" in document.body.dataset && keep(form);
    for (const it of form.elements) if (unsaved.includes(fields.nameOf(it))) it.closest("details")?.setAttribute("open", "");
    if (!("autosave" in form.dataset)) restored.add(draft.id);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    const form = target.form ?? target.closest("form");
    if (form) keep(form);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-discard]")) discard(target.closest("[data-draft]").dataset.id);
  });
  addEventListener("beforeunload", (event) => {
    if (failed && [...document.forms].some((it) => keepsDraft(it) && fields.isDirty(it))) event.preventDefault();
  });
  let later = setTimeout(show, SETTLING);
  addEventListener("storage", () => {
    clearTimeout(later);
    later = setTimeout(show, SETTLING + 100);
  });
  // After htmx and the admin have set up their forms.
  addEventListener(window.htmx ? "DOMContentLoaded" : "load", () => {
    [...document.forms].forEach(restore);
    show();
    dispatchEvent(new Event("started"));
  });

  function forget(form) {
    Object.assign(fields.base(form), fields.read(form));
    keep(form);
    show();
  }

  const keepAll = () => [...document.forms].filter(fields.isDirty).forEach((it) => keep(it, { owed: true }));
  return { idOf, formOf, keepsDraft, onItsWay, keep, keepAll, restoreInFolds, forget, settle, setApart, show, count: () => device.all("draft").length };
})();
