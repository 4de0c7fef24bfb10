// A menu closes on a choice, on a tap elsewhere, and on Escape.

(() => {
  function close(menu, refocus) {
    menu.open = false;
    if (refocus) menu.querySelector("summary").focus();
  }

  document.addEventListener("click", ({ target }) => {
    const menu = document.querySelector("details.menu[open]");
    if (menu && (!menu.contains(target) || target.closest("button"))) close(menu, menu.contains(target));
  });

  document.addEventListener("keydown", ({ key }) => {
    const menu = document.querySelector("details.menu[open]");
    if (menu && key === "Escape") close(menu, true);
  });
})();
