// Checks every style sheet, script and template of the site.

import { readdirSync, readFileSync } from "node:fs";
import { inMarkup } from "./markup.js";
import { globalsOf, inScript } from "./scripts.js";
import { inStyles } from "./styles.js";

const root = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");
const under = (folder) => readdirSync(new URL(folder, root), { withFileTypes: true })
  .flatMap((it) => (it.isDirectory() ? under(`${folder}/${it.name}`) : `${folder}/${it.name}`));

const paths = [...under("static"), ...under("templates")];
const ours = new Set(paths.filter((it) => it.endsWith(".js")).flatMap((it) => globalsOf(read(it))));
const CHECKS = { css: inStyles, js: (text) => inScript(text, ours), html: inMarkup };

for (const path of paths) {
  for (const [line, problem] of CHECKS[path.split(".").at(-1)]?.(read(path)) ?? []) {
    console.log(`${path}:${line}: ${problem}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) console.log('See "Browsers" in docs/pages.md.');
