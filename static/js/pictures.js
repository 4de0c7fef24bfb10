// Sends the pictures that are chosen, pasted or dropped. They have a queue of their own, so that no roll waits behind one.

(() => {
  const queue = [];
  let sending = false;
  let retry;

  const isShown = (it) => it.getClientRects().length > 0;
  const holdsMany = (form) => !!form.querySelector("[multiple]");
  // The gallery at hand, or else the page's first.
  const formNear = (target) => target.closest?.("[data-gallery]")?.querySelector("form") ?? [...document.querySelectorAll("[data-gallery] form")].find(isShown) ?? document.querySelector("[data-pictures]")?.form;

  function tell(upload, state, text) {
    const words = upload.line.querySelector("span");
    upload.line.dataset.state = state;
    words.textContent = text ?? words.dataset[state];
  }

  const lineFrom = (template) => document.importNode(template.content.firstElementChild, true);

  function offerBack(form, address) {
    const line = lineFrom(form.querySelector("template.removed"));
    line.querySelector("button").addEventListener("click", () => {
      saving.act(address, "on", form.elements.on.value);
      line.remove();
    });
    form.querySelector(".uploads").append(line);
  }

  function post(upload) {
    const { file, key, form, line } = upload;
    const [request, body] = [new XMLHttpRequest(), new FormData()];
    body.append("on", form.elements.on.value);
    body.append("file", file);
    request.open("POST", form.action);
    for (const header of Object.entries({ "X-Page-Form": "1", "Idempotency-Key": key, "X-CSRFToken": outbox.token() })) request.setRequestHeader(...header);
    // `fetch` does not say how much has gone.
    request.upload.onprogress = ({ loaded, total }) => (line.querySelector("progress").value = loaded / total || 0);
    return new Promise((done) => {
      request.onloadend = () => done(request);
      upload.request = request;
      request.send(body);
    });
  }

  async function send() {
    clearTimeout(retry);
    if (sending) return;
    sending = true;
    while (queue.length && !device.isSomeoneElse()) {
      const [upload] = queue;
      if (upload.line.dataset.state !== "waiting") tell(upload, "sending");
      const replaced = !holdsMany(upload.form) && upload.form.parentElement?.querySelector("[data-put-back]")?.dataset.putBack;
      const answer = await post(upload);
      if (queue[0] !== upload) continue;
      if (!answer.status || outbox.AGAIN.includes(answer.status)) {
        for (const it of queue) tell(it, "waiting", `${answer.status === 401 ? notices.words.signedOut : notices.words.offline} ${notices.words.notKept}`);
        retry = setTimeout(send, 3000);
        break;
      }
      queue.shift();
      if (answer.status < 300) upload.line.remove();
      else tell(upload, "refused", refusal(answer, upload));
      if (answer.status < 300 && replaced) offerBack(upload.form, replaced);
      refresh.soon();
    }
    sending = false;
  }

  function refusal(answer, { form }) {
    if (answer.getResponseHeader("Content-Type")?.startsWith("text/plain")) return answer.responseText;
    // A proxy's own page.
    return answer.status === 413 ? form.dataset.tooHeavy : answer.status === 404 ? notices.words.gone : notices.words.failed;
  }

  // What is not saved yet has no gallery. Its pictures wait in a field, and go with its form.
  function attach(field, files) {
    const all = new DataTransfer();
    for (const it of [...field.files, ...files]) all.items.add(it);
    field.files = all.files;
    field.scrollIntoView({ block: "nearest" });
  }

  function add(form, files) {
    if (form.querySelector("[data-pictures]")) return attach(form.elements.file, files);
    const { mostBytes, tooHeavy } = form.dataset;
    for (const it of form.querySelectorAll("[data-state=refused]")) it.remove();
    for (const file of holdsMany(form) ? files : files.slice(0, 1)) {
      const line = lineFrom(form.querySelector("template"));
      const upload = { file, line, form, key: outbox.newKey() };
      line.querySelector("bdi").textContent = file.name;
      line.querySelector("button").addEventListener("click", () => {
        if (queue.includes(upload)) queue.splice(queue.indexOf(upload), 1);
        upload.request?.abort();
        line.remove();
      });
      form.querySelector(".uploads").append(line);
      if (file.size > mostBytes) tell(upload, "refused", tooHeavy);
      else {
        tell(upload, "sending");
        queue.push(upload);
      }
    }
    form.scrollIntoView({ block: "nearest" });
    send();
  }

  document.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-gallery] [type=file]")) return;
    add(target.form, [...target.files]);
    target.value = "";
  });

  document.addEventListener("write:answered", ({ detail: { entry, answer } }) => {
    const pressed = [...document.querySelectorAll("[data-put-back]")].find((it) => it.formAction === entry.url);
    if (pressed && answer.ok) offerBack(formNear(pressed), pressed.dataset.putBack);
  });

  document.addEventListener("paste", (event) => {
    const { files, types } = event.clipboardData;
    const form = formNear(event.target);
    // A word processor offers a picture of the copied text, beside the text.
    const isText = types.includes("text/plain") && event.target.matches?.("input:read-write, textarea");
    if (!form || !files.length || isText) return;
    event.preventDefault();
    add(form, [...files]);
  });

  // Dragging one of the page's own pictures offers a file too.
  let fromThisPage = false;
  document.addEventListener("dragstart", () => (fromThisPage = true));
  document.addEventListener("dragend", () => (fromThisPage = false));
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      const form = formNear(event.target);
      if (!form || fromThisPage || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      for (const it of document.querySelectorAll(".add-picture")) it.classList.toggle("dropping", it === form && name === "dragover");
      if (name === "drop") add(form, [...event.dataTransfer.files]);
    });
  }

  addEventListener("online", send);
  addEventListener("beforeunload", (event) => queue.length && event.preventDefault());
})();
