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

  // Of the sections that share a name, one is open at a time. Safari sees to that only from 17.2.
  document.addEventListener("toggle", ({ target }) => {
    const name = target.open && target.getAttribute("name");
    for (const it of name ? document.querySelectorAll(`details[name="${name}"][open]`) : []) it.open = it === target;
  }, true);

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && opened().length) close(opened().at(-1), true);
  });
})();
