// A text area grows with its text, in a browser whose CSS cannot do that.

(() => {
  if (CSS.supports("field-sizing", "content")) return;
  const fitted = new WeakMap();

  function fit(area) {
    const state = `${area.offsetWidth} ${area.value}`;
    if (!area.offsetWidth || fitted.get(area) === state) return;
    fitted.set(area, state);
    const { style, scrollTop } = area;
    // The margin holds its place while it is measured, or the page would scroll.
    style.marginBlockEnd = `${area.offsetHeight}px`;
    style.blockSize = "0";
    style.blockSize = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
    style.marginBlockEnd = "";
    area.scrollTop = scrollTop;
  }

  // It reports an area that comes into sight too, as when a section opens.
  const sizes = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach((it) => fit(it.target))));

  function fitAll() {
    for (const area of document.querySelectorAll("textarea")) {
      sizes.observe(area);
      fit(area);
    }
  }

  for (const change of ["input", "morphed", "focusin", "write:answered"]) document.addEventListener(change, fitAll);
  fitAll();
})();
