// A double click is one press. Only a counter, `[data-repeatable]`, takes every tap.

(() => {
  // iOS counts no clicks, and neither does a keyboard.
  const DOUBLE = 350;
  let last = {};
  addEventListener("input", ({ isTrusted }) => isTrusted && (last = {}));

  addEventListener("click", (event) => {
    const button = event.target.closest("button, [type=submit]");
    if (!event.isTrusted) return;
    const again = button === last.button;
    const double = event.detail > 1 || (again && !!button?.form && button.type === "submit" && event.timeStamp - last.at < DOUBLE);
    // The first click may have put a link, or another button, under the second.
    const stray = !button && last.button && event.detail > 1 && event.target.closest("a, label, summary");
    last = { button, at: event.timeStamp };
    if (!stray && (!button || !double || (again && button.closest("[data-repeatable]")))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
})();
