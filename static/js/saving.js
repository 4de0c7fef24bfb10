// Sends every POST form through the outbox, so that a failure leaves the page standing, and shows the answer.

const saving = (() => {
  const PAUSE = 250;
  const timers = new WeakMap();
  const refused = new WeakSet();
  // The forms that were typed in since they were last sent.
  const retyped = new WeakSet();
  // The fields that still show what was sent from them.
  const spent = new WeakSet();
  // The form and the button behind each write that this page made.
  const origins = new Map();
  const heldClicks = [];
  let leaving = null;

  const isAutosaved = (form) => !!form && "autosave" in form.dataset;
  const isOnItsWay = (form) => drafts.onItsWay(drafts.idOf(form)).length > 0;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function showStatus(form, state) {
    const status = form.querySelector("[data-status]");
    if (status) Object.assign(status, { textContent: status.dataset[state] }).dataset.status = state;
  }

  function entriesOf(source) {
    if (source.matches("form")) return [...new FormData(source)];
    return source.checked || source.type === "hidden" ? [[source.name, source.value]] : [];
  }

  function send(form, button) {
    const option = (name) => button?.dataset[name] ?? form.dataset[name];
    const sources = [form, ...(option("with") ? document.querySelectorAll(option("with")) : [])];
    const pressed = button?.name ? [[button.name, button.value]] : [];
    const body = [...sources.flatMap(entriesOf), ...pressed].filter(([name, value]) => !fields.KEYS.includes(name) && value.name !== "");
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const url = new URL(address, isAutosaved(form) ? location.origin + location.pathname : location.href).href;
    const repeatable = !!(button ?? form).closest("[data-repeatable]");
    const last = outbox.waiting().findLast((it) => it.url === url);
    // In a form that empties itself, the same words typed again are a second write, as a second blow is.
    const anew = retyped.delete(form) && option("resets") !== undefined;
    if (!repeatable && !anew && fields.same(last?.body, body)) return;

    const draft = drafts.keepsDraft(form) && !repeatable ? drafts.idOf(form) : null;
    // A form that empties itself is filled in anew for each write. Any other is the same write again.
    for (const earlier of draft && option("resets") === undefined ? drafts.onItsWay(draft) : []) {
      if (outbox.mayHaveArrived(earlier)) return;
      outbox.drop(earlier);
    }
    const key = outbox.add({
      url,
      body,
      draft,
      sent: form.matches("#act") ? {} : fields.unsaved(form),
      headers: isAutosaved(form) ? { "HX-Request": "true" } : { "X-Page-Form": "1" },
      label: isAutosaved(form) ? document.title : (button?.getAttribute("aria-label") ?? button?.textContent ?? document.title).trim(),
      life: "repeatable" in form.dataset || form.querySelector("input[name=seen]") ? "lasting" : "brief",
      storable: !fields.hasPassword(form) && !body.some(([, value]) => value instanceof File) && option("signsOut") === undefined,
    });
    const forms = sources.filter((it) => it.matches("form"));
    origins.set(key, { form, button, option, values: forms.map((it) => [it, fields.read(it)]) });
    for (const field of forms.flatMap((it) => emptiedIn(it, option))) spent.add(field);
    drafts.keep(form, { owed: true });
    if (outbox.isStalled()) notices.showWaiting();
    if (!repeatable) button?.setAttribute("aria-busy", "true");
  }

  function autosave(form, button) {
    clearTimeout(timers.get(form));
    timers.delete(form);
    if (button?.name || fields.isDirty(form) || refused.has(form)) send(form, button);
    else if (!isOnItsWay(form)) finished(form);
  }

  function finished(form) {
    showStatus(form, "saved");
    refresh.soon();
    for (const it of heldClicks.splice(0)) it.click();
  }

  // An action can wait behind a save that is only delayed. Nothing follows one that was refused.
  function failed(form, delayed) {
    showStatus(form, "unsaved");
    for (const it of heldClicks.splice(0)) if (delayed && it.matches("button")) it.click();
  }

  function emptiedIn(form, option) {
    const ids = option("resets")?.split(" ") ?? [];
    return [...form.elements].filter((it) => ids.includes(it.id) || ids.includes(fields.identity(form)));
  }

  // Empties the named forms and fields, but not what was typed into them since.
  function reset({ option, values }) {
    for (const [form, sent] of values) {
      const now = fields.read(form);
      const emptied = emptiedIn(form, option).filter((it) => spent.has(it));
      for (const { name } of emptied) if (name in now && fields.same(now[name], sent[name])) fields.write(form, name, []);
      if (emptied.length) form.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (option("empties")) morph.keepingFocus(() => document.getElementById(option("empties"))?.replaceChildren());
  }

  function accepted(form, entry, seen) {
    if (!form) return drafts.settle(entry.draft, entry.sent, seen);
    refused.delete(form);
    if (!("resets" in form.dataset)) Object.assign(fields.base(form), entry.sent);
    fields.see(form, seen);
  }

  function autosaved(form, entry, { text }) {
    const answer = parse(text).body;
    const seen = fields.pick(fields.seen(answer), Object.keys(entry.sent));
    const hasProblems = !!answer.querySelector("#problems .problems");
    if (!hasProblems) accepted(form, entry, seen);
    if (!form) return;
    if (hasProblems) {
      refused.add(form);
      fields.see(form, seen);
    }
    htmx.swap(form, text, { swapStyle: "none" });
    notices.markProblems(form);
    const typedSince = !fields.same(fields.unsaved(form), hasProblems ? entry.sent : {});
    if (typedSince) autosave(form);
    else if (hasProblems) failed(form);
    else finished(form);
  }

  function leaveFor(address) {
    const url = new URL(address, location.href);
    leaving = address;
    refresh.stop();
    if (url.pathname + url.search !== location.pathname + location.search) return location.assign(url);
    history.replaceState(null, "", url);
    location.reload();
  }

  function showPage(form, entry, origin, text) {
    const page = parse(text);
    const hasProblems = !!page.querySelector(".problems, .field-error, .errornote, .errorlist");
    if (!hasProblems) accepted(form, entry, {});
    if (!form) return;
    // The admin's scripts cannot be run again, so its page is fetched in the ordinary way.
    if (hasProblems && !window.htmx) return origin && resubmit(form, origin.button);
    if (hasProblems) refused.add(form);
    refresh.showAnswer(page, form, entry.sent, hasProblems);
    const problem = document.querySelector(".problems, .field-error, [data-answer]");
    if (problem) Object.assign(problem, { tabIndex: -1 }).focus();
  }

  function resubmit(form, button) {
    form.dataset.unscripted = "";
    form.requestSubmit(button);
  }

  document.addEventListener("write:answered", ({ detail: { entry, answer } }) => {
    const origin = origins.get(entry.key);
    const form = origin?.form ?? drafts.formOf(entry.draft);
    origins.delete(entry.key);
    origin?.button?.removeAttribute("aria-busy");
    if (!answer.ok) {
      if (entry.typedOver) drafts.setApart(entry.typedOver, entry.key);
      if (form) failed(form);
      if (isAutosaved(form) && answer.status >= 500) timers.set(form, setTimeout(() => autosave(form), 5000));
    } else if (answer.status === 204) {
      accepted(form, entry, {});
      if (origin) reset(origin);
    } else if ("HX-Request" in entry.headers) autosaved(form, entry, answer);
    else showPage(form, entry, origin, answer.text);

    if (form) drafts.keep(form);
    if (answer.redirect && origin?.option("signsOut") !== undefined) device.signOut();
    drafts.show();
    if (answer.redirect && form) leaveFor(answer.redirect);
    else if (answer.ok && origin?.option("about")) refresh.about(origin.option("about").split(" "));
    else if (!isAutosaved(form) && answer.status !== 200) refresh.soon();
  });

  const autosavedForms = () => [...document.querySelectorAll("[data-autosave]")];
  document.addEventListener("write:stalled", () => autosavedForms().filter(isOnItsWay).forEach((it) => failed(it, true)));

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !form.matches("[method=post]:not([data-unscripted])")) return;
    event.preventDefault();
    // The write is done, and the page that it leads to is slow to come.
    if (leaving) return leaveFor(leaving);
    for (const field of form.querySelectorAll("[data-here]")) field.value = location.pathname + location.search;
    const losesWork = "signsOut" in form.dataset && (drafts.count() || outbox.waiting().length);
    if (losesWork && !confirm(notices.words.signingOut)) return;
    if (isAutosaved(form)) autosave(form, submitter);
    else send(form, submitter);
  });

  // A text stays in its box until the server has it. The next one takes its place: 5 and 5 are not 55.
  document.addEventListener("beforeinput", ({ target, inputType }) => {
    if (!target.form || (inputType === "insertLineBreak" && target.matches("input")) || !spent.delete(target)) return;
    const entry = drafts.onItsWay(drafts.idOf(target.form)).at(-1);
    if (!entry || !inputType.startsWith("insert")) return;
    entry.typedOver ??= device.get("draft", entry.draft);
    target.value = "";
  });

  document.addEventListener("input", ({ target, isTrusted }) => {
    const form = target.form ?? target.closest("form");
    if (form && isTrusted) retyped.add(form);
    if (!isAutosaved(form)) return;
    showStatus(form, outbox.isStalled() ? "unsaved" : "saving");
    clearTimeout(timers.get(form));
    timers.set(form, setTimeout(() => autosave(form), PAUSE));
  });

  const flush = () => autosavedForms().filter((it) => timers.has(it)).forEach((it) => autosave(it));
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", () => document.hidden && flush());

  // A link or an action waits for the save that is on its way.
  document.addEventListener("click", (event) => {
    const way = event.target.closest("a[href]:not([href^='#']), [form=act]:is(button)");
    if (!way || event.ctrlKey || event.metaKey || !document.querySelector("[data-status=saving]")) return;
    event.preventDefault();
    event.stopPropagation();
    heldClicks.push(way);
    flush();
  }, true);

  // Whether a form holds more than the server does, and so knows better than a fresh page.
  const isAhead = (form) => refused.has(form) || timers.has(form) || ("live" in form.dataset && drafts.keepsDraft(form) && (fields.isDirty(form) || isOnItsWay(form)));

  function act(address, name, value) {
    const button = Object.assign(document.createElement("button"), { name, value, formAction: address, textContent: document.title });
    send(document.getElementById("act"), button);
  }

  return { isAhead, act };
})();
