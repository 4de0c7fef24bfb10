// Makes a part of the page like a fresh copy of it, in place, so that focus, caret and scroll stay put.
// `[data-kept]` belongs to the page's scripts and is left alone, as are `style` and whether a section is open.

const morph = (() => {
  const ticks = (it) => it.type === "checkbox" || it.type === "radio";
  const isField = (it) => it.matches("textarea, select, input:not([type=hidden], [readonly])");
  const STATE = ["value", "checked", "selected", "open"];

  // Only nodes that are alike are paired, so that no control turns into another.
  function likeness(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const marks = ["id", "name", "type", "action", "formaction"].map((name) => node.getAttribute(name));
    const holdsControls = !node.matches("a, button, span");
    const value = (ticks(node) || node.matches("option")) && node.value;
    // htmx adds a class of its own while a request is on its way.
    const kind = [...node.classList].find((it) => !it.startsWith("htmx-"));
    return JSON.stringify([node.nodeName, marks, holdsControls && kind, value]);
  }

  // An element with no id is known by the ids inside it.
  function holder(parent, fresh) {
    for (const { id } of fresh.querySelectorAll?.("[id]") ?? []) {
      let it = document.getElementById(id);
      while (it && it.parentNode !== parent) it = it.parentNode;
      if (it) return it;
    }
  }

  function pair(parent, wanted) {
    const free = new Map([...parent.childNodes].map((it) => [it, likeness(it)]));
    const take = (it) => (free.delete(it) ? it : undefined);
    const pairs = wanted.map((fresh) => {
      const it = holder(parent, fresh);
      return free.get(it) === likeness(fresh) ? take(it) : undefined;
    });
    wanted.forEach((fresh, place) => {
      const sought = likeness(fresh);
      for (const [it, like] of free) if (!pairs[place] && like === sought) pairs[place] = take(it);
    });
    for (const it of free.keys()) it.remove();
    return pairs;
  }

  // Only what differs is replaced, which leaves the caret beside the same letters.
  function setText(field, text) {
    const old = field.value;
    if (old === text) return;
    if (field !== document.activeElement || field.selectionStart === null) return (field.value = text);
    let start = 0;
    let end = 0;
    while (start < old.length && old[start] === text[start]) start++;
    while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
    field.setRangeText(text.slice(start, text.length - end), start, old.length - end, "preserve");
  }

  function patchField(field, fresh, rules) {
    const source = rules.holds(field) ? field : fresh;
    if (ticks(field)) field.checked = source.checked;
    else if (field.options) {
      const chosen = [...source.selectedOptions].map((it) => it.value);
      children(field, fresh, rules);
      for (const option of field.options) option.selected = chosen.includes(option.value);
    } else if (field.type !== "file") setText(field, source.value);
  }

  function patch(node, fresh, rules) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.data === fresh.data || (node.data = fresh.data);
    if (node.matches("[data-kept], noscript") || rules.skips(node)) return;
    const hasState = isField(node) || node.matches("details, option");
    if (node.matches("[tabindex='-1']:focus")) fresh.tabIndex = -1;
    let triggersChanged = false;
    for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (value === node.getAttribute(name) || name === "style" || (hasState && STATE.includes(name))) continue;
      if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
      triggersChanged ||= name.startsWith("hx-");
    }
    if (isField(node)) patchField(node, fresh, rules);
    else if (node.matches("template")) node.innerHTML = fresh.innerHTML;
    else children(node, fresh, rules);
    if (triggersChanged) window.htmx?.process(node);
  }

  function children(parent, fresh, rules) {
    const wanted = [...fresh.childNodes];
    const pairs = pair(parent, wanted);
    let next = parent.firstChild;
    wanted.forEach((it, place) => {
      const node = pairs[place] ?? document.importNode(it, true);
      if (node === next) next = next.nextSibling;
      else parent.insertBefore(node, next);
      if (pairs[place]) patch(node, it, rules);
      else if (node.nodeType === Node.ELEMENT_NODE) window.htmx?.process(node);
    });
  }

  // With its control gone, focus goes to what held it. A field that is being typed in keeps its place on the screen.
  function keepingFocus(change) {
    const focused = document.activeElement;
    const around = [];
    for (let it = focused; it; it = it.parentElement) around.push(it);
    const top = () => focused.getBoundingClientRect().top;
    const before = focused.matches("textarea, input:read-write") && top();
    change();
    const usable = (it) => it.isConnected && !it.disabled && it.getClientRects().length;
    const heir = around.find(usable);
    if (heir && heir !== document.activeElement && heir !== document.body) {
      if (heir !== focused) heir.tabIndex = -1;
      heir.focus({ preventScroll: true });
    }
    if (heir === focused && before > 0 && before < innerHeight) scrollBy(0, top() - before);
  }

  // `holds` names the fields that keep their values, and `skips` the elements that stay as they are.
  function morph(part, fresh, { holds = () => false, skips = () => false } = {}) {
    document.dispatchEvent(new CustomEvent("morphing", { detail: fresh }));
    keepingFocus(() => children(part, fresh, { holds, skips }));
    document.dispatchEvent(new CustomEvent("morphed"));
  }

  return Object.assign(morph, { keepingFocus });
})();
