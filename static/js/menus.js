// A menu closes on a choice, on a tap elsewhere, and on Escape. A panel is a menu that stays until its main button.

(() => {
  const opened = () => [...document.querySelectorAll("details:is(.menu, .panel)[open]")];

  function close(menu, refocus) {
    menu.open = false;
    if (refocus) menu.querySelector("summary").focus();
  }

  // Before other scripts, which may take the button out of its panel.
  document.addEventListener("click", ({ target }) => {
    const own = target.closest("details:is(.menu, .panel)");
    for (const menu of opened()) {
      if (!menu.contains(target)) close(menu, false);
      else if (menu === own && isChoice(target.closest(menu.matches(".menu") ? "button" : "button.primary"))) close(menu, true);
    }
  }, true);
  const isChoice = (button) => !!button && !button.closest("[data-repeatable]");

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && opened().length) close(opened().at(-1), true);
  });
})();
