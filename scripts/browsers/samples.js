// The checks can fail: each pair is something that they must refuse, and the way to write it that they must pass.

import assert from "node:assert";
import { inMarkup } from "./markup.js";
import { inScript } from "./scripts.js";
import { inStyles } from "./styles.js";

const PAIRS = [
  [inStyles, "a { color: light-dark(red, blue) }", "a { color: red; color: light-dark(red, blue) }"],
  [inStyles, "a { --x: red; --x: light-dark(red, blue) }", "a { --x: red }"],
  [inStyles, "a { color: red; color: color-mix(in srgb, var(--x), red) }", "a { color: var(--x) }"],
  [inStyles, "a { field-sizing: content }", "@supports (field-sizing: content) { a { field-sizing: content } }"],
  [inStyles, "a { grid-template-rows: subgrid }", "a { grid-template-rows: auto }"],
  [inStyles, "a { height: 2lh }", "a { height: 3em; height: 2lh }"],
  [inStyles, 'a::before { content: "+" / "" }', 'a::before { content: "+"; content: "+" / "" }'],
  [inStyles, "@media (width < 9px) { a { top: 0 } }", "@media (max-width: 9px) { a { top: 0 } }"],
  [inStyles, "a { & b { top: 0 } }", "a b { top: 0 }"],
  [inStyles, "a { b { top: 0 } }", "a b { top: 0 }"],
  [inStyles, "a:dir(rtl) { top: 0 }", '[dir="rtl"] a { top: 0 }'],
  [inStyles, "a, b:has(i) { top: 0 }", "a { top: 0 } b:has(i) { top: 0 }"],
  [inScript, "list.toSorted()", "[...list].sort()"],
  [inScript, "Object.groupBy(list, key)", "Object.entries(list)"],
  [inScript, "new Intl.Segmenter().segment(text)", "new Intl.DateTimeFormat().format(date)"],
  [inScript, "AbortSignal.any([])", "AbortSignal.timeout(1)"],
  [inScript, "requestIdleCallback(go)", 'if ("requestIdleCallback" in window) requestIdleCallback(go)'],
  [inScript, "/(?<=a)b/", "/a(?=b)/"],
  [inScript, "/a/v", "/a/u"],
  [inScript, "crypto.randomUUID()", "crypto.getRandomValues(list)"],
  [inScript, "navigator.clipboard.writeText(text)", "navigator.clipboard?.writeText(text)"],
  [inMarkup, "<div popover>", '<div class="popover">'],
  [inMarkup, "<search>", '<form role="search">'],
];

for (const [check, wrong, right] of PAIRS) {
  assert.notDeepEqual(check(wrong), [], `This passes: ${wrong}`);
  assert.deepEqual(check(right), [], `This is refused: ${right}`);
}
