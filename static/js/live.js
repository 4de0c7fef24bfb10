// What a swap must not lose (focus, open sections), and what it must tell (problems, failures).

(() => {
  const toast = document.getElementById("toast");
  let focused = null;
  let around = [];
  let sections = [];
  let pointedFrom = null;

  function remember() {
    focused = document.activeElement;
    around = [];
    for (let it = focused.parentElement; it; it = it.parentElement) around.push(it);
  }

  // With its control gone, focus goes to one that looks the same, or else to what held it.
  function catchFocus() {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const area = around.find((it) => it.isConnected && it.checkVisibility?.() !== false);
    const looks = (it) => [it.tagName, it.name, it.getAttribute("href") ?? it.closest("[id]")?.id, it.textContent].join();
    const same = [...area.querySelectorAll("a, summary")].find((it) => looks(it) === looks(focused));
    if (!same) area.tabIndex = -1;
    (same ?? area).focus({ preventScroll: true });
    focused = null;
  }

  // A live region that is itself replaced says nothing, so these speak through one that stays.
  const news = () => [...document.querySelectorAll("[data-announce], [data-announce-rows] summary")].map((it) => it.innerText.replace(/\s+/g, " ").trim());
  let announced = news();
  function announce() {
    const fresh = news().filter((it) => !announced.includes(it));
    announced = news();
    if (fresh.length) document.getElementById("announcer").textContent = fresh.join(". ");
  }

  const identity = (element) => [element.getAttribute("formaction"), element.name].join();

  document.addEventListener("htmx:beforeSwap", () => {
    remember();
    sections = [...document.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
  });

  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    for (const { id, open } of sections) detail.target.querySelector(`details[id="${id}"]`)?.toggleAttribute("open", open);
    if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
    if (!focused?.hasAttribute("formaction") || focused.isConnected) return;
    const alike = [...document.querySelectorAll("[formaction]")].filter((button) => identity(button) === identity(focused));
    (alike.find((button) => button.value === focused.value) ?? alike[0])?.focus({ preventScroll: true });
  });

  function markProblems(form) {
    for (const note of form.querySelectorAll(".field-error")) note.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    for (const problem of form.querySelectorAll(".problems [data-for]")) {
      const field = document.getElementById(problem.dataset.for);
      if (!field) continue;
      if (field.matches("input, select, textarea")) field.setAttribute("aria-invalid", "true");
      const note = Object.assign(document.createElement("p"), { className: "field-error" });
      note.textContent = problem.querySelector("span").textContent;
      field.closest(".field, [data-row]")?.append(note);
    }
  }

  function keepAddress(form) {
    const filled = [...new FormData(form)].filter(([, value]) => value !== "");
    history.replaceState(null, "", `?${new URLSearchParams(filled)}`);
  }

  let fading;
  function say(message) {
    toast.textContent = message;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), 8000);
  }

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
    if (!successful) return;
    if (toast.textContent === toast.dataset.offline) toast.textContent = "";
    if ("live" in elt.dataset) markProblems(elt);
    if ("address" in elt.dataset) keepAddress(elt);
    if ("resets" in elt.dataset) document.getElementById(elt.dataset.resets)?.reset();
    if ("empties" in elt.dataset) {
      remember();
      document.getElementById(elt.dataset.empties).replaceChildren();
    }
    catchFocus();
    announce();
  });

  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    say(xhr.status === 401 ? toast.dataset.signedOut : plain ? xhr.responseText : toast.dataset.failed);
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail: { elt } }) => "refresh" in elt.dataset || say(toast.dataset.offline));
  }

  // Signing in again, in another tab, changes the token that this page was given.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
  });

  // A number, or a name that the site made up, is typed over and not added to.
  addEventListener("click", ({ target }) => target.matches("input.number") && target !== pointedFrom && target.select());
  addEventListener("pointerdown", () => (pointedFrom = document.activeElement));
  document.querySelector("input[data-unnamed]")?.select();

  // A double click would make two scenes, or two sample campaigns.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    const leavesPage = button?.type === "submit" && button.form?.method === "post" && !button.matches("[hx-post]") && !button.form.matches("[hx-post]");
    if (leavesPage && event.detail > 1) event.preventDefault();
  });

  document.addEventListener("submit", ({ target }) => {
    for (const field of target.querySelectorAll("[data-here]")) field.value = location.pathname + location.search;
  });

  // The server knows nobody's time zone, so it writes UTC.
  function showLocalTimes(area) {
    const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    for (const time of area.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
  }
  showLocalTimes(document);
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => showLocalTimes(detail.fragment), { capture: true });

  const refresh = () => document.hidden || htmx.trigger(document.body, "changed");
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
})();
