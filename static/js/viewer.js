// Opens a picture over the whole page, to zoom and pan by fingers, wheel, keys or buttons.

(() => {
  const STEP = 1.6;
  const dialog = document.getElementById("viewer");
  const image = new Image();
  const fingers = new Map();
  // The picture's width on the screen, and how far its middle is from the screen's.
  let view = { width: 0, x: 0, y: 0 };
  let address;
  let lastTap = { at: -Infinity };

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const shape = () => image.naturalHeight / image.naturalWidth || 1;
  const fitting = () => Math.min(dialog.clientWidth, dialog.clientHeight / shape());
  const pointOf = (event) => ({ x: event.clientX - dialog.clientWidth / 2, y: event.clientY - dialog.clientHeight / 2 });

  // What is under `from` ends up under `to`.
  function move(factor, from = { x: 0, y: 0 }, to = from) {
    const width = clamp(view.width * factor, fitting(), Math.max(image.naturalWidth * 2, fitting() * 4));
    const along = (axis, size, room) => {
      const slack = Math.max(0, size - room) / 2;
      return clamp(to[axis] + (view[axis] - from[axis]) * (width / (view.width || width)), -slack, slack);
    };
    view = { width, x: along("x", width, dialog.clientWidth), y: along("y", width * shape(), dialog.clientHeight) };
    // Sized and not scaled, so that Safari draws it sharp.
    image.style.width = `${width}px`;
    image.style.transform = `translate(-50%, -50%) translate(${view.x}px, ${view.y}px)`;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-viewer]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const small = link.querySelector("img");
    address = link.href;
    view = { width: 0, x: 0, y: 0 };
    fingers.clear();
    // The version that the page has stands in until the whole one has come.
    dialog.prepend(Object.assign(image, { src: small?.src ?? address, alt: small?.alt ?? "", draggable: false }));
    const whole = Object.assign(new Image(), { src: address, onload: () => whole.src === address && (image.src = address) });
    if (!dialog.open) dialog.showModal();
    move(1);
  });
  image.addEventListener("load", () => move(1));
  addEventListener("resize", () => dialog.open && move(1));
  dialog.addEventListener("close", () => {
    address = null;
    image.remove();
    image.removeAttribute("src");
  });
  // What is taken off the page is taken off the screen.
  document.addEventListener("morphed", () => {
    if (dialog.open && ![...document.querySelectorAll("a[data-viewer]")].some((it) => it.href === address)) dialog.close();
  });

  dialog.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.zoom) move(STEP ** button.dataset.zoom);
    else if (button) dialog.close();
  });
  dialog.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch comes as small steps with Ctrl, and a wheel may count in lines.
    move(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  }, { passive: false });
  dialog.addEventListener("keydown", (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP, 0: 0 }[event.key];
    const [x, y] = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key] ?? [0, 0];
    if (event.ctrlKey || event.metaKey || event.altKey || (factor === undefined && !x && !y)) return;
    event.preventDefault();
    move(factor ?? 1, undefined, { x, y });
  });

  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  function grip() {
    const [one, other = one] = fingers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: apart(one, other) };
  }

  let pressed;
  dialog.addEventListener("pointerdown", (event) => {
    if (event.button || event.target.closest("button")) return;
    dialog.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    pressed = fingers.size === 1 && pointOf(event);
  });
  dialog.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, pointOf(event));
    const after = grip();
    move(before.span && after.span ? after.span / before.span : 1, before, after);
  });
  dialog.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  // Not every phone sends `dblclick` for two taps.
  dialog.addEventListener("pointerup", (event) => {
    const tap = { ...pointOf(event), at: event.timeStamp };
    if (!fingers.delete(event.pointerId) || !pressed || apart(pressed, tap) > 10) return;
    const second = tap.at - lastTap.at < 400 && apart(tap, lastTap) < 40;
    if (second) move(view.width > fitting() + 1 ? 0 : STEP ** 2, tap);
    lastTap = second ? { at: -Infinity } : tap;
  });
})();
