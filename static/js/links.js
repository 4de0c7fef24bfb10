// After `[[` in a long text, suggests the names that it could link to.

(() => {
  const list = document.getElementById("suggestions");
  if (!list) return;
  const OPEN = /\[\[([^[\]|\n]{0,80})$/;
  const SHAPING = ["font", "padding", "border", "direction", "unicodeBidi", "textAlign", "overflowWrap"];
  let area = null;
  let asking = null;
  let timer;

  const typedName = (it) => (it.selectionStart === it.selectionEnd ? OPEN.exec(it.value.slice(0, it.selectionStart))?.[1] : undefined);
  const chosen = () => list.querySelector("[aria-selected=true]");

  function close() {
    clearTimeout(timer);
    asking?.abort();
    area?.removeAttribute("aria-activedescendant");
    list.hidden = true;
    area = null;
  }

  function choose(option) {
    for (const it of list.children) it.setAttribute("aria-selected", it === option);
    area.setAttribute("aria-activedescendant", option.id);
  }

  // A text area does not say where its caret is, so a copy of it is laid out and asked.
  function caretBox() {
    const [copy, mark] = [document.createElement("div"), document.createElement("span")];
    const [style, box] = [getComputedStyle(area), area.getBoundingClientRect()];
    for (const name of SHAPING) copy.style[name] = style[name];
    Object.assign(copy.style, { position: "fixed", visibility: "hidden", whiteSpace: "pre-wrap", width: `${box.width}px`, left: `${box.left}px`, top: `${box.top - area.scrollTop}px` });
    mark.textContent = "\u200b";
    copy.append(area.value.slice(0, area.selectionStart), mark);
    list.after(copy);
    const caret = mark.getBoundingClientRect();
    copy.remove();
    return caret;
  }

  function place() {
    if (list.hidden) return;
    const caret = caretBox();
    // What a phone's keyboard leaves in sight.
    const [below, above] = [visualViewport.offsetTop + visualViewport.height - caret.bottom - 8, caret.top - visualViewport.offsetTop - 8];
    const fitsBelow = below >= Math.min(list.scrollHeight, above);
    list.style.maxHeight = `${fitsBelow ? below : above}px`;
    list.style.top = `${fitsBelow ? caret.bottom + 4 : caret.top - list.offsetHeight - 4}px`;
    const start = document.dir === "rtl" ? caret.left - list.offsetWidth : caret.left;
    list.style.left = `${Math.max(8, Math.min(start, innerWidth - list.offsetWidth - 8))}px`;
  }

  async function ask(name) {
    asking = new AbortController();
    const answer = await fetch(`${list.dataset.from}?${new URLSearchParams({ q: name })}`, { headers: { "X-Page-Form": "1" }, signal: asking.signal })
      .then((it) => (it.status === 200 ? it.text() : ""))
      .catch(() => "");
    if (!area || typedName(area) !== name) return;
    list.innerHTML = answer;
    list.hidden = !list.children.length;
    if (!list.hidden) choose(list.firstElementChild);
    place();
  }

  function take(option) {
    const [field, typed] = [area, typedName(area)];
    close();
    if (typed === undefined) return;
    const end = field.selectionStart;
    // Inside a link that is already closed, the rest of its name goes.
    const rest = /^[^[\]|\n]*(\]\]|(?=\|[^[\]\n]*\]\]))/.exec(field.value.slice(end));
    field.setSelectionRange(end - typed.length, end + (rest?.[0].length ?? 0));
    typeIn(field, option.dataset.name + (rest?.[1] ?? "]]"));
    close();
  }

  document.addEventListener("input", ({ target }) => {
    const name = target.matches("textarea:focus") ? typedName(target) : undefined;
    if (name === undefined) return close();
    clearTimeout(timer);
    asking?.abort();
    area = target;
    timer = setTimeout(() => ask(name), 80);
  });

  document.addEventListener("keydown", (event) => {
    if (list.hidden || event.target !== area || event.isComposing) return;
    if (typedName(area) === undefined) return close();
    if (event.key === "ArrowDown") choose(chosen().nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") choose(chosen().previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Enter" || event.key === "Tab") take(chosen());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  // The text keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    event.stopPropagation();
    const option = event.target.closest("[role=option]");
    if (option) take(option);
  });
  document.addEventListener("focusout", ({ target }) => target === area && close());
  document.addEventListener("scroll", ({ target }) => target !== list && place(), true);
})();
