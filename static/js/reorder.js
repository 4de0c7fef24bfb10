// Dragging a row of a list by its grip. Pointer events, unlike HTML's own dragging, work on touch screens.

document.addEventListener("pointerdown", (start) => {
  const row = start.target.closest("[data-grip]")?.closest("[data-move]");
  if (!row || start.button) return;
  start.preventDefault();
  const list = row.parentElement;
  const place = () => [...list.children].indexOf(row) + 1;
  const from = place();
  const dragging = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { signal: dragging.signal });
  row.classList.add("dragged");

  listen("pointermove", ({ clientY }) => {
    if (!row.isConnected) return;
    const below = [...list.children].find((other) => {
      const { top, height } = other.getBoundingClientRect();
      return other !== row && clientY < top + height / 2;
    });
    if ((below ?? null) !== row.nextElementSibling) list.insertBefore(row, below ?? null);
    if (clientY < 60 || clientY > innerHeight - 60) scrollBy(0, clientY < 60 ? -15 : 15);
  });

  for (const end of ["pointerup", "pointercancel"]) {
    listen(end, () => {
      dragging.abort();
      row.classList.remove("dragged");
      if (row.isConnected && place() !== from) saving.act(row.dataset.move, "to", place());
    });
  }
});
