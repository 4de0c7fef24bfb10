// Small comforts of every page.

(() => {
  // A number, or a name that the site made up, is typed over and not added to.
  let pointedFrom = null;
  addEventListener("click", ({ target }) => target.matches("input.number") && target !== pointedFrom && target.select());
  addEventListener("pointerdown", () => (pointedFrom = document.activeElement));
  document.querySelector("input[data-unnamed]")?.select();

  // Enter in this field presses the button that it names, and not the form's first.
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.dataset?.enter) return;
    event.preventDefault();
    document.getElementById(event.target.dataset.enter).click();
  });
})();
