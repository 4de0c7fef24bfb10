// Sends the import form without leaving the page, which keeps the chosen file, and shows the progress.

(() => {
  const form = document.getElementById("import");
  const result = document.getElementById("import-result");
  const [meter, failure] = document.getElementById("import-status").children;
  const [stage, bar] = meter.children;
  const { file, pasted } = form.elements;
  let request = null;
  let saving = false;
  let retry;
  const KEPT = `mapping:${location.pathname}`;
  const ON_SHEET = ["sheet", "mapped_sheet", "has_header"];

  // What was said of the columns and values outlasts the file, which may be mended and chosen again.
  function remember() {
    if (!result.querySelector("[name^=header-]")) return;
    const fields = [...result.querySelectorAll("input, select")].map((it) => [it.name, it.value]);
    try {
      sessionStorage.setItem(KEPT, JSON.stringify({ name: file.files[0]?.name ?? "", fields }));
    } catch {
      // With storage off, the mapping is made again.
    }
  }

  function remembered() {
    try {
      const { name, fields } = JSON.parse(sessionStorage.getItem(KEPT));
      return fields.filter(([key]) => (name && name === file.files[0]?.name) || !ON_SHEET.includes(key));
    } catch {
      return [];
    }
  }

  function progress(text, done, total) {
    meter.hidden = false;
    if (stage.textContent !== text) stage.textContent = text;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  function end(message = "") {
    saving = false;
    meter.hidden = true;
    result.removeAttribute("aria-busy");
    Object.assign(failure, { textContent: message, hidden: !message });
  }

  // An answer speaks of the form as it was sent, so a box that has changed since is left alone.
  function show(html, sent) {
    const fresh = new DOMParser().parseFromString(html, "text/html").body;
    morph(result, fresh, { holds: (it) => sent.has(it.name) && sent.get(it.name) !== it.value && it.type !== "checkbox" && it.type !== "radio" });
    remember();
    if (!result.contains(document.activeElement)) result.focus();
  }

  function send(button) {
    if (saving) return;
    abort();
    const body = new FormData(form, button);
    body.delete("idempotency_key");
    if (!result.querySelector("[name^=header-], [name=sheet]")) for (const pair of remembered()) body.set(...pair);
    if (pasted.value.trim()) {
      // As a file, it may be as large as one.
      body.set("file", new Blob([pasted.value]), "pasted");
      body.delete("pasted");
    }
    if (body.get("file").size > form.dataset.largest) return end(form.dataset.tooLarge);
    end();
    saving = body.has("apply");
    result.setAttribute("aria-busy", "true");
    post(body, saving && outbox.newKey());
  }

  // Not through the outbox: only XMLHttpRequest tells how far an upload has come, and a check gives way to the next.
  function post(body, key) {
    progress(form.dataset.sending);
    request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => progress(form.dataset.sending, loaded, total);
    request.upload.onload = () => progress(saving ? form.dataset.saving : form.dataset.reading);
    request.onerror = () => {
      progress(`${notices.words.offline} ${notices.words.notKept}`);
      retry = setTimeout(post, 2000, body, key);
    };
    request.onload = () => {
      if (outbox.AGAIN.includes(request.status) && request.status !== 401) return request.onerror();
      const html = request.getResponseHeader("Content-Type")?.includes("json") && JSON.parse(request.responseText).html;
      const plain = request.getResponseHeader("Content-Type")?.startsWith("text/plain");
      if (html && saving) drafts.forget(form);
      end(html ? "" : plain ? request.responseText : form.dataset.failed);
      if (html) show(html, body);
    };
    request.open("POST", form.action);
    const headers = { Accept: "application/json", "X-Page-Form": "1", ...(key && { "Idempotency-Key": key }) };
    for (const header of Object.entries(headers)) request.setRequestHeader(...header);
    body.set("csrfmiddlewaretoken", outbox.token());
    request.send(body);
  }

  function abort() {
    clearTimeout(retry);
    request?.abort();
  }

  function startOver(other) {
    if (!saving) abort();
    if (!saving) end();
    other.value = "";
    result.replaceChildren();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.submitter);
  });
  pasted.addEventListener("input", ({ inputType }) => {
    startOver(file);
    if (inputType === "insertFromPaste") send();
  });
  // Or choosing the same file again, once it is mended, would go unnoticed.
  file.addEventListener("click", () => file.value && startOver(file));
  form.addEventListener("change", ({ target }) => {
    if (target === file) startOver(pasted);
    if (target !== pasted && (file.value || pasted.value)) send();
  });
})();
