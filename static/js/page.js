// Small comforts of every page.

(() => {
  // A number, or a name that the site made up, is typed over and not added to.
  let pointedFrom = null;
  addEventListener("click", ({ target }) => target.matches("input.number") && target !== pointedFrom && target.select());
  addEventListener("pointerdown", () => (pointedFrom = document.activeElement));
  document.querySelector("input[data-unnamed]")?.select();

  // The server knows nobody's time zone, so it writes UTC.
  const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  function showLocalTimes(area) {
    for (const time of area.querySelectorAll("time[data-local]")) time.textContent = format.format(new Date(time.dateTime));
  }
  showLocalTimes(document);
  document.addEventListener("morphing", ({ detail }) => showLocalTimes(detail));
})();
