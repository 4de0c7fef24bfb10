// The body of a function for WebDriver: the elements that a chain of steps leads to.

const ROLES = { button: "button, [role=button]", link: "a[href]" };
const tidy = (text) => (text ?? "").replace(/[\u200e\u200f\u2066-\u2069]/g, "").replace(/\s+/g, " ").trim();
const says = (text, wanted, exact) => (exact ? tidy(text) === wanted : tidy(text).toLowerCase().includes(wanted.toLowerCase()));
const isFolded = (it) => [...document.querySelectorAll("details:not([open]) > :not(summary)")].some((part) => part.contains(it));
const isShown = (it) => it.getClientRects().length > 0 && !isFolded(it);
const labelsOf = (it) => [it.getAttribute("aria-label"), ...[...(it.labels ?? [])].map((label) => label.textContent)];

const STEPS = {
  css: (all, selector, text) => all(selector).filter((it) => says(it.textContent, text ?? "")),
  role: (all, role, name, exact) => all(ROLES[role]).filter((it) => says(it.getAttribute("aria-label") ?? it.textContent, name, exact) && isShown(it)),
  label: (all, text, exact) => all("*").filter((it) => labelsOf(it).some((label) => says(label, text, exact))),
  text: (all, text, exact) => all("body *").filter((it) => says(it.textContent, text, exact) && ![...it.children].some((part) => says(part.textContent, text, exact))),
};

function find(chain) {
  return chain.reduce((found, [kind, ...rest]) => {
    if (kind === "first") return found.slice(0, 1);
    if (kind === "or") return [...found, ...find(rest[0])].sort((one, other) => (one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
    return STEPS[kind]((selector) => [...new Set(found.flatMap((it) => [...it.querySelectorAll(selector)]))], ...rest);
  }, [document]);
}

return find(arguments[0]).map((element) => {
  const { top, bottom } = element.getBoundingClientRect();
  const attributes = Object.fromEntries([...element.attributes].map((it) => [it.name, it.value]));
  const visible = isShown(element);
  return { element, attributes, visible, text: tidy(element.textContent), value: element.value ?? null, inView: visible && bottom > 0 && top < innerHeight };
});
