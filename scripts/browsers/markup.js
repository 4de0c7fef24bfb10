// The elements and attributes of a template that are beyond the baseline.

import { lacking, mdn, missing } from "./baseline.js";

const { elements, global_attributes: everywhere } = mdn.html;
// Without these, the element works as it always has. menus.js stands in for the name of a <details>.
const HINTS = new Set(["autocapitalize", "autocorrect", "autofocus", "capture", "datalist", "fetchpriority", "inputmode", "list", "loading", "name", "spellcheck", "title", "translate"]);

export function inMarkup(text) {
  const bare = text.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, " ");
  return [...bare.matchAll(/<([a-z]+)\b([^>]*)>/g)].flatMap(({ 1: tag, 2: rest, index }) => {
    const attributes = rest.replace(/"[^"]*"|'[^']*'/g, "").match(/[a-z-]+/g) ?? [];
    const problems = [
      ...(HINTS.has(tag) ? [] : missing(`<${tag}>`, lacking(elements[tag]))),
      ...attributes.filter((it) => !HINTS.has(it)).flatMap((it) => missing(`<${tag} ${it}>`, lacking(elements[tag]?.[it] ?? everywhere[it]))),
    ];
    return problems.map((it) => [bare.slice(0, index).split("\n").length, it]);
  });
}
