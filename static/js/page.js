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

  // The server knows nobody's time zone, so it writes UTC.
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  function showLocalTimes(area) {
    for (const time of area.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
  }
  showLocalTimes(document);
  document.addEventListener("morphing", ({ detail }) => showLocalTimes(detail));
})();
