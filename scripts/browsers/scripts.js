// What a script uses beyond the baseline, or only under HTTPS, without first asking whether it is there.
// It goes by names, not types: a new method passes if an old one of another class has its name.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { lacking, lackingAll, mdn, missing } from "./baseline.js";

const { api, javascript: { builtins, classes, regular_expressions: patterns } } = mdn;
const OBJECTS = { window: api.Window, document: api.Document, navigator: api.Navigator, crypto: api.Crypto };
const ONLY_HTTPS = new Set([
  "caches", "cookieStore", "crypto.randomUUID", "crypto.subtle",
  ...["clipboard", "locks", "mediaDevices", "serviceWorker", "share", "storage", "wakeLock"].map((it) => `navigator.${it}`),
]);

const METHODS = new Map();
for (const members of [...Object.values(api), ...Object.values(builtins), ...Object.values(builtins.Intl)]) {
  for (const [name, it] of Object.entries(members)) METHODS.set(name, [...(METHODS.get(name) ?? []), it]);
}

const own = (table, name) => (table && Object.hasOwn(table, name) ? table[name] : undefined);

function featureOf(object, name) {
  if (own(OBJECTS, object)) return own(OBJECTS[object], name);
  return own(own(builtins, object), name) ?? own(own(api, object), `${name}_static`);
}

// The names that a script asks about, with `if`, `in`, `typeof` or `?.`, and those that it declares.
function namesOf(tree) {
  const names = new Set();
  full(tree, (node) => {
    const asked = node.operator === "typeof" ? node.argument : node.optional ? (node.object ?? node.callee) : node.test;
    if (asked) names.add(asked.property?.name ?? asked.name);
    if (node.operator === "in") names.add(node.left.value);
    for (const it of [node.id, ...(node.params ?? [])]) names.add(it?.name);
    if (node.type.endsWith("Pattern")) for (const it of node.elements ?? node.properties ?? []) names.add((it?.value ?? it)?.name);
  });
  return names;
}

function inNode(node, known, ours) {
  const use = (name, feature) => (ONLY_HTTPS.has(name) ? [`${name} is missing over plain HTTP`] : missing(name, lacking(feature)));
  if (node.type === "StaticBlock") return missing("A static block", lacking(classes.static.initialization_blocks));
  if (/\(\?<[=!]/.test(node.regex?.pattern)) return missing("Lookbehind", lacking(patterns.lookbehind_assertion));
  if (node.type === "Identifier" && !known.has(node.name) && !ours.has(node.name)) {
    return use(node.name, own(builtins, node.name) ?? own(api, node.name) ?? own(api.Window, node.name));
  }
  const member = node.type === "CallExpression" ? node.callee : node;
  if (member.type !== "MemberExpression" || member.computed || known.has(member.property.name)) return [];
  const [object, name] = [member.object.name, member.property.name];
  const feature = featureOf(object, name);
  if (member === node) return known.has(object) ? [] : use(`${object}.${name}`, feature);
  return feature || ours.has(object) ? [] : missing(`.${name}()`, lackingAll(METHODS.get(name)));
}

const read = (text) => parse(text, { ecmaVersion: 2022, locations: true });

// Scripts share their top-level names, such as `outbox`.
export function globalsOf(text) {
  try {
    return read(text).body.flatMap((it) => it.declarations ?? [it]).flatMap((it) => it.id?.name ?? []);
  } catch {
    return [];
  }
}

export function inScript(text, ours = new Set()) {
  let tree;
  try {
    tree = read(text);
  } catch ({ loc, message }) {
    return [[loc.line, `This is not ECMAScript 2022: ${message}`]];
  }
  const known = namesOf(tree);
  // A service worker runs only under HTTPS.
  if (text.includes("skipWaiting")) known.add("caches");
  const found = [];
  full(tree, (node) => found.push(...inNode(node, known, ours).map((it) => [node.loc.start.line, it])));
  return found;
}
