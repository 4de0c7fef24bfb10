// A double click is one press. Only a counter, `[data-repeatable]`, takes every tap.

(() => {
  // A mouse counts its own clicks. A keyboard does not, nor does a finger on iOS.
  const DOUBLE = 350;
  let last = {};
  let pointer;
  addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType), true);
  addEventListener("input", ({ isTrusted }) => isTrusted && (last = {}));

  addEventListener("click", (event) => {
    const button = event.target.closest("button, [type=submit]");
    if (!event.isTrusted) return;
    const again = button === last.button;
    const counted = pointer === "mouse" && event.detail > 0;
    const double = event.detail > 1 || (!counted && again && !!button?.form && button.type === "submit" && event.timeStamp - last.at < DOUBLE);
    // The first click may have put a link, or another button, under the second.
    const stray = !button && last.button && event.detail > 1 && event.target.closest("a, label, summary");
    last = { button, at: event.timeStamp };
    if (!stray && (!button || !double || (again && button.closest("[data-repeatable]")))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
