// The oldest browsers that the site supports, all of the winter of 2022, and what MDN's tables say they lack.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16, safari_ios: 16, chrome: 108, chrome_android: 108, firefox: 110, firefox_android: 110 };

// A browser that lacks one of these loses a nicety and nothing else.
const NICETIES = new Set([
  "accent-color", "backdrop-filter", "break-after", "break-before", "cursor", "hyphens", "orphans", "overflow-anchor",
  "print-color-adjust", "resize", "scrollbar-color", "scrollbar-gutter", "scrollbar-width", "text-wrap", "user-select",
  "widows",
]);

const number = (version) => parseFloat(`${version}`.replace("≤", ""));

function has(feature, browser, prefix) {
  return [feature.__compat.support[browser]].flat().some(
    (it) => it.prefix === prefix && !it.flags && !it.alternative_name
      && number(it.version_added) <= OLDEST[browser] && !(number(it.version_removed) <= OLDEST[browser]),
  );
}

export function lacking(feature, prefix) {
  if (!feature?.__compat) return [];
  const lack = Object.keys(OLDEST).filter((it) => !has(feature, it) && !has(feature, it, prefix));
  return lack.map((it) => `${mdn.browsers[it].name} ${OLDEST[it]}`);
}

// Where a name may mean several things, it is missing only if all of them are.
export function lackingAll(features = []) {
  const each = features.map((it) => lacking(it));
  return each.sort((one, other) => one.length - other.length)[0] ?? [];
}

export function byName(...trees) {
  const found = new Map();
  function add(tree) {
    for (const [name, it] of Object.entries(tree).filter(([name]) => name !== "__compat")) {
      if (it.__compat) found.set(name, [...(found.get(name) ?? []), it]);
      add(it);
    }
  }
  trees.forEach(add);
  return found;
}

export const isNicety = (property) => NICETIES.has(property);
export const missing = (what, browsers) => (browsers.length ? [`${what} is missing in ${browsers.join(", ")}`] : []);
