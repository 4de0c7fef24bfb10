// A number typed at a counter with no sign says, beside its box, what it will do.

document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-amount]");
  if (!form) return;
  const typed = form.elements.amount.value.trim();
  const note = form.querySelector("output");
  note.textContent = /^\d+$/.test(typed) ? `${note.dataset.bare} ${typed}` : "";
});
