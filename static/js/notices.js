// What the page tells: failures, what is waiting to be sent, a form's problems, and news for a screen reader.

const notices = (() => {
  const words = document.getElementById("notices").dataset;
  const toast = document.getElementById("toast");
  const waiting = document.getElementById("waiting");
  let signedOut = false;
  let fading;

  function say(message) {
    toast.textContent = message;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), 10_000);
  }

  function showWaiting() {
    const entries = outbox.isStalled() ? outbox.waiting() : [];
    const why = signedOut ? words.signedOut : words.offline;
    const fate = entries.every((it) => it.stored) ? words.keptHere : words.notKept;
    const [text, signIn] = waiting.children;
    const message = entries.length ? `${why} ${fate.replace("#", entries.length)}` : "";
    if (text.textContent !== message) text.textContent = message;
    signIn.hidden = !(entries.length && signedOut);
    signIn.search = new URLSearchParams({ next: location.pathname });
    waiting.hidden = !entries.length;
  }

  document.addEventListener("write:slow", () => {
    if (waiting.hidden) waiting.firstChild.textContent = words.slow;
    waiting.hidden = false;
  });
  document.addEventListener("write:stalled", ({ detail: { answer } }) => {
    signedOut = answer?.status === 401;
    showWaiting();
  });
  document.addEventListener("write:answered", ({ detail: { entry, answer } }) => {
    showWaiting();
    if (answer.expired) say(`${entry.label}: ${words.expired}`);
    else if (!answer.ok) say(answer.plain ? answer.text : words.failed);
  });

  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    say(xhr.status === 401 ? words.signedOut : plain ? xhr.responseText : words.failed);
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(failure, () => say(words.offline));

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

  document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
    if (successful && toast.textContent === words.offline) toast.textContent = "";
    if (successful && "live" in elt.dataset) markProblems(elt);
  });

  const news = () => [...document.querySelectorAll("[data-announce], [data-announce-rows] summary")].map((it) => it.innerText.replace(/\s+/g, " ").trim());
  let announced = news();
  // What asks for an answer comes into view by itself, unless someone is typing.
  const arrivals = () => [...document.querySelectorAll("[data-arrival]")];
  const arrived = new Set(arrivals().map((it) => it.dataset.arrival));

  document.addEventListener("morphed", () => {
    const fresh = news().filter((it) => !announced.includes(it));
    announced = news();
    if (fresh.length) document.getElementById("announcer").textContent = fresh.join(". ");
    const coming = arrivals().filter((it) => !arrived.has(it.dataset.arrival));
    for (const it of coming) arrived.add(it.dataset.arrival);
    if (!document.activeElement.matches("textarea, input:read-write")) coming[0]?.scrollIntoView({ block: "nearest" });
  });

  return { words, say, showWaiting, markProblems };
})();
