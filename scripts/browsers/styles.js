// What a style sheet uses beyond the baseline, other than inside @supports or after a fallback.

import { find, findAll, generate, parse, walk } from "css-tree";
import { byName, isNicety, lacking, lackingAll, mdn, missing } from "./baseline.js";

const { properties, selectors, types, "at-rules": atRules } = mdn.css;
const FUNCTIONS = byName(types);
const UNITS = [[/^[dls]v(h|w|i|b|min|max)$/, "viewport_percentage_units_dynamic"], [/^cq/, "container_query_length_units"]];
const isPrefixed = (name) => /^-(webkit|moz)-/.test(name);
const isHas = (node) => node.type === "PseudoClassSelector" && node.name === "has";

function inValue(node, property) {
  if (node.type === "Identifier") return missing(`${property}: ${node.name}`, lacking(properties[property]?.[node.name]));
  if (node.type === "Dimension") {
    return missing(`The unit ${node.unit}`, lacking(types.length[UNITS.find(([it]) => it.test(node.unit))?.[1] ?? node.unit]));
  }
  if (node.type === "Operator" && node.value === "/" && property === "content") {
    return missing("content's text after /", lacking(properties.content.alt_text));
  }
  if (node.type !== "Function") return [];
  if (node.children.first?.name === "from" && !node.name.endsWith("gradient")) return missing("A relative colour", lacking(types.color.rgb.relative_syntax));
  return missing(`${node.name}()`, lackingAll(FUNCTIONS.get(node.name)));
}

function inDeclaration({ property, value }, siblings) {
  if (isPrefixed(property) || isNicety(property)) return [];
  if (!property.startsWith("--") && !properties[property]) return [`${property} is no property`];
  // Turning off what a browser does not have changes nothing there.
  if (property.startsWith("position-") && generate(value) === "none") return [];
  const prefix = siblings.some((it) => it.property === `-webkit-${property}`) ? "-webkit-" : undefined;
  const inValues = findAll(value, () => true).flatMap((it) => inValue(it, property));
  return [...missing(property, lacking(properties[property], prefix)), ...inValues];
}

// With var() in it, a declaration is found wrong only after it has replaced the one before.
function hasFallback(declaration, siblings) {
  if (declaration.property.startsWith("--") || generate(declaration.value).includes("var(")) return false;
  const before = siblings.slice(0, siblings.indexOf(declaration));
  return before.some((it) => it.property === declaration.property && !inDeclaration(it, siblings).length);
}

// One unknown selector drops its whole rule. A rule that is all :has() only refines, and Firefox may do without.
function inSelectors(list) {
  const mixed = find(list, isHas) && list.children.some((it) => !find(it, isHas));
  const pseudos = findAll(list, (it) => it.type.startsWith("Pseudo") && !isPrefixed(it.name) && !isHas(it));
  return [
    ...(mixed ? missing(":has(), which needs a rule of its own,", lacking(selectors.has)) : []),
    ...pseudos.flatMap((it) => missing(`:${it.name}`, it.name === "marker" ? [] : lacking(selectors[it.name]))),
    ...(find(list, (it) => it.type === "Nth" && it.selector) ? missing(":nth-child(of)", lacking(selectors["nth-child"].of_syntax)) : []),
  ];
}

function inAtRule({ name, prelude }) {
  const features = name === "media" ? findAll(prelude, (it) => it.type.startsWith("Feature")) : [];
  const key = (it) => (it.type === "FeatureRange" ? "range_syntax" : it.name.replace(/^(min|max)-/, ""));
  return [
    ...missing(`@${name}`, name === "page" ? [] : lacking(atRules[name])),
    ...features.flatMap((it) => missing(`@media ${generate(it)}`, lacking(atRules.media[key(it)]))),
  ];
}

export function inStyles(text) {
  const found = [];
  const onParseError = ({ line, message }) => found.push([line, `${message}. Nested rules are beyond the baseline`]);
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    const report = (problems) => found.push(...problems.map((it) => [node.loc.start.line, it]));
    if (node.type === "Atrule" && ["supports", "font-face"].includes(node.name) && !/^not\b/.test(node.prelude ? generate(node.prelude) : "")) return this.skip;
    if (node.type === "AtrulePrelude") return this.skip;
    if (["Rule", "Atrule"].includes(node.type) && this.rule) report(missing("Nesting", lacking(selectors.nesting)));
    if (node.type === "Atrule") report(inAtRule(node));
    if (node.type === "Rule" && node.prelude.children) report(inSelectors(node.prelude));
    if (node.type === "Declaration" && this.rule) {
      const siblings = this.block.children.toArray().filter((it) => it.type === "Declaration");
      if (!hasFallback(node, siblings)) report(inDeclaration(node, siblings));
    }
  });
  return found;
}
