// Sends the import form without leaving the page, which keeps the chosen file, and shows the progress.

(() => {
  const form = document.getElementById("import");
  const result = document.getElementById("import-result");
  const [meter, failure] = document.getElementById("import-status").children;
  const [stage, bar] = meter.children;
  const { file, pasted } = form.elements;
  let request = null;
  let saving = false;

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

  function show(html) {
    const focused = result.contains(document.activeElement) && document.activeElement.id;
    const columnsOpen = document.getElementById("columns")?.open;
    result.innerHTML = html;
    if (columnsOpen) document.getElementById("columns")?.setAttribute("open", "");
    (document.getElementById(focused) ?? result).focus();
  }

  function send(button) {
    if (saving) return;
    request?.abort();
    const body = new FormData(form, button);
    if (pasted.value.trim()) {
      // As a file, it may be as large as one.
      body.set("file", new Blob([pasted.value]), "pasted");
      body.delete("pasted");
    }
    if (body.get("file").size > form.dataset.largest) return end(form.dataset.tooLarge);
    end();
    saving = body.has("apply");
    result.setAttribute("aria-busy", "true");
    progress(form.dataset.sending);

    // Only XMLHttpRequest tells how far an upload has come.
    request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => progress(form.dataset.sending, loaded, total);
    request.upload.onload = () => progress(saving ? form.dataset.saving : form.dataset.reading);
    request.onerror = () => end(form.dataset.failed);
    request.onload = () => {
      const html = request.response?.html; // none from an error page, or the sign-in page
      end(html ? "" : form.dataset.failed);
      if (html) show(html);
    };
    request.open("POST", form.action);
    request.responseType = "json";
    request.setRequestHeader("Accept", "application/json");
    request.send(body);
  }

  function startOver(other) {
    if (!saving) request?.abort();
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
