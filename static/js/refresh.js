// An open page follows the server: it gets a fresh copy of itself, and is morphed into it.
// A field that someone is editing keeps its value.

const refresh = (() => {
  const touched = new Set();
  let fetching = false;
  let wanted = false;
  let overtaken = false;
  let pressed = false;
  let stopped = !("follows" in document.body.dataset);
  let timer;
  // All that has changed since the last copy, or null if anything may have.
  let topics = null;

  // A closed fold stays drawn while it holds something that the server does not have.
  const isInUse = (fold) => fold.open || [...fold.querySelectorAll("form:not([role=search])")].some(fields.isDirty);

  // The address holds what the person has picked: a roll, a search, a supposition, the folds to draw.
  function keepAddress() {
    const query = new URLSearchParams(location.search);
    for (const part of touched) {
      const controls = [...part.querySelectorAll("[name]")].filter((it) => it.form === part.closest("form"));
      const lists = [...part.querySelectorAll("[data-rows]")].map((it) => `${it.dataset.rows}-`);
      const isOurs = (name) => controls.some((it) => it.name === name) || lists.some((it) => name.startsWith(it));
      for (const name of [...query.keys()]) if (isOurs(name) || name === "page") query.delete(name);
      for (const [name, value] of new FormData(part.closest("form"))) if (value !== "" && isOurs(name)) query.append(name, value);
    }
    for (const part of touched) if (!part.isConnected) touched.delete(part);
    const folds = query.getAll("open").filter((it) => it === "all");
    folds.push(...[...document.querySelectorAll("[data-fold]")].filter(isInUse).map((it) => it.id));
    if (!fields.same(folds, query.getAll("open"))) {
      query.delete("open");
      for (const id of folds) query.append("open", id);
    }
    if (`${query}` !== location.search.slice(1)) history.replaceState(null, "", `${location.pathname}?${query}`.replace(/\?$/, "") + location.hash);
  }

  function show(page, rules) {
    for (const it of page.querySelectorAll("noscript")) it.replaceChildren();
    document.title = page.title;
    morph(document.body, page.body, rules);
  }

  const twinOf = (form, page) => [...page.forms].find((it) => fields.identity(it) === fields.identity(form));
  const holding = (held) => (field) => field.type === "password" || !!held.get(field.form)?.includes(fields.nameOf(field));

  // What a morph cannot change: the language, and the scripts, which an upgrade replaces.
  const frame = (page) => [page.documentElement.lang, ...[...page.scripts].map((it) => it.getAttribute("src"))];

  function follow(page) {
    if (!fields.same(frame(page), frame(document))) return location.reload();
    const skipped = new Set([...document.forms].filter(saving.isAhead));
    const held = new Map();
    const settle = [];
    for (const form of [...document.forms].filter((it) => !skipped.has(it))) {
      const twin = twinOf(form, page);
      if (!twin) continue;
      // With no draft, it is the browser that refills it on Back, and Chromium knows a form by its first fields.
      if (fields.hasPassword(form)) twin.prepend(...[...form.elements].filter((it) => fields.KEYS.includes(it.name)).map((it) => it.cloneNode()));
      const [seen, fresh] = [fields.seen(form), fields.seen(twin)];
      const sent = drafts.onItsWay(drafts.idOf(form)).flatMap((it) => Object.keys(it.sent));
      const edited = [...Object.keys(fields.unsaved(form)), ...sent];
      // The server tidies what it stores. Unless it has news, the field stays as it was typed.
      const unchanged = Object.keys(seen).filter((name) => fields.same(seen[name], fresh[name]));
      held.set(form, [...edited, ...unchanged]);
      for (const list of form.querySelectorAll("[data-rows]")) {
        const [name, freshList] = [list.dataset.rows, fields.listOf(twin, list.dataset.rows)];
        if (edited.includes(name) || (unchanged.includes(name) && list.children.length !== freshList?.children.length)) skipped.add(list);
        else if (freshList) fields.renumber(list, freshList);
      }
      fields.see(twin, fields.pick(seen, edited));
      settle.push(() => {
        for (const [name, value] of Object.entries(fields.read(form))) if (!edited.includes(name)) fields.base(form)[name] = value;
      });
    }
    show(page, { holds: holding(held), skips: (it) => skipped.has(it) });
    for (const it of settle) it();
    drafts.restoreInFolds();
    drafts.show();
    document.body.dispatchEvent(new Event("refreshed", { bubbles: true }));
  }

  // A page that came in answer to `form`. It may say what no later page will, such as a new token.
  function showAnswer(page, form, sent, hasProblems) {
    const typedSince = Object.entries(fields.unsaved(form)).filter(([name, it]) => !fields.same(it, sent[name])).map(([name]) => name);
    const held = new Map([...document.forms].map((it) => [it, it === form ? typedSince : Object.keys(fields.unsaved(it))]));
    const lists = typedSince.map((name) => fields.listOf(form, name));
    stopped ||= !hasProblems;
    topics = null;
    show(page, { holds: holding(held), skips: (it) => lists.includes(it) });
    if (!hasProblems) Object.assign(fields.base(form), fields.pick(fields.read(form), Object.keys(sent)));
  }

  async function fetchPage() {
    if (fetching || stopped || document.hidden) return;
    // The news of this page's own write comes just before its answer. One copy does for both.
    if (outbox.waiting().some((it) => Date.now() - it.at < 500)) return schedule(30);
    const heard = topics;
    [fetching, wanted, overtaken, topics] = [true, false, false, new Set()];
    keepAddress();
    const answer = await pieces.fresh(heard);
    // Moving a button would lose the tap on it, or give the tap to another.
    while (pressed) await new Promise((done) => setTimeout(done, 50));
    fetching = false;
    if (stopped) return;
    if (answer.status === 200 && !overtaken) follow(answer.page);
    if (answer.status === 404) {
      drafts.keepAll();
      notices.say(notices.words.gone);
    }
    if (overtaken) soon();
    else if (wanted) schedule(20);
    else if (answer.status >= 500) soon(5000);
  }

  function schedule(delay) {
    wanted = true;
    clearTimeout(timer);
    timer = setTimeout(fetchPage, delay);
  }

  function soon(delay = 20) {
    topics = null;
    schedule(delay);
  }

  function about(news) {
    const ignored = document.querySelector("[data-ignores]")?.dataset.ignores.split(" ") ?? [];
    const heeded = news.filter((it) => !ignored.includes(it));
    for (const it of heeded) topics?.add(it);
    if (heeded.length) schedule(20);
  }

  // A page that was asked for before an edit or a write of this page's own would take it back.
  const overtake = () => ((topics = null), (overtaken = fetching));
  document.addEventListener("write:answered", ({ detail: { entry } }) => Object.keys(entry.sent).length && (overtaken = fetching));

  document.addEventListener("input", ({ target }) => {
    const part = target.closest("[data-address]");
    if (!part || (target.form && target.form !== part.closest("form"))) return;
    touched.add(part);
    overtake();
    if (!part.closest("[data-live]")) soon(120);
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-address]:not([hx-get])")) return;
    event.preventDefault();
    touched.add(event.target);
    soon();
  });

  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches("[data-fold]")) return;
    keepAddress();
    if (target.open && (overtake() || target.querySelector(":scope > [data-undrawn]"))) soon(0);
  }, true);
  document.addEventListener("click", (event) => {
    if (stopped || !event.target.closest("[data-undrawn]")) return;
    event.preventDefault();
    soon(0);
  });
  // Opens a fold with one choice made, whether or not its form is drawn yet.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-picks]");
    if (stopped || !link) return;
    event.preventDefault();
    keepAddress();
    const [name, asked, address] = [link.dataset.picks, new URL(link.href).searchParams, new URL(location.href)];
    const fold = document.getElementById(asked.get("open"));
    address.searchParams.set(name, asked.get(name));
    history.replaceState(null, "", address);
    fold.open = true;
    fold.querySelector("summary").focus();
    const choice = fold.querySelector(`[name="${name}"][value="${asked.get(name)}"]`);
    if (!choice) return;
    choice.checked = true;
    choice.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // The parts that come back as a form is typed in are morphed too.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    detail.shouldSwap = false;
    morph(detail.target, detail.fragment);
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { successful } }) => successful && keepAddress());
  document.addEventListener("htmx:sendError", () => soon(1000));

  addEventListener("pointerdown", ({ target }) => (pressed = !!target.closest("button, a, summary, label, [data-grip]")));
  for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    addEventListener(end, () => setTimeout(() => (pressed = false)));
  }
  document.addEventListener("visibilitychange", () => soon());
  addEventListener("online", () => soon());

  return { soon, about, showAnswer, stop: () => (stopped = true) };
})();
