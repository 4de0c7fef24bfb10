// A number typed at a counter with no sign says, beside its box, what it will do.

document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-amount]");
  if (!form) return;
  const typed = form.elements.amount.value.trim();
  const note = form.querySelector("output");
  note.textContent = /^\d+$/.test(typed) ? `${note.dataset.bare} ${typed}` : "";
});

// Unmarked, the 6+3 of 2ק6+3 would run left to right, and the whole would read as 2ק3+6.
document.addEventListener("input", ({ target, isComposing }) => {
  if (!target.matches("input[data-dice]") || isComposing) return;
  const hebrew = target.value.includes("ק");
  const marked = (text) => text.replaceAll("\u200f", "").replace(/(\d)([-+−–])/g, hebrew ? "$1\u200f$2" : "$1$2");
  if (marked(target.value) === target.value) return;
  const caret = marked(target.value.slice(0, target.selectionStart)).length;
  target.value = marked(target.value);
  target.setSelectionRange(caret, caret);
}, true);
