// At the GM's table a link opens over the page, and the evening goes on beneath it.

(() => {
  const dialog = document.getElementById("peek");
  if (!dialog) return;
  const holder = dialog.lastElementChild;

  async function open(link) {
    link.setAttribute("aria-busy", "true");
    const answer = await fetch(link.dataset.peek, { headers: { "X-Page-Form": "1" }, signal: AbortSignal.timeout(20_000) })
      .then(async (it) => ({ status: it.status, text: await it.text() }))
      .catch(() => ({}));
    link.removeAttribute("aria-busy");
    if (answer.status !== 200) return notices.say(notices.words[{ 401: "signedOut", 404: "gone" }[answer.status] ?? (answer.status ? "failed" : "offline")]);
    holder.replaceChildren(new DOMParser().parseFromString(answer.text, "text/html").querySelector("[data-peeked]"));
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
    dialog.firstElementChild.focus();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest(":is(.markdown, #peek) a[href]");
    if (!link || !document.querySelector(".pane") || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    if (!link.dataset.peek) return void (link.target = "_blank");
    event.preventDefault();
    open(link);
  });

  // What a button there does shows on the table.
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("button")) && dialog.close());
})();
