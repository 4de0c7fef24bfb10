// Formatted text that is pasted into a long text, as from Google Docs, arrives as Markdown.

// As if it were typed, so that the browser's own undo takes it back.
function typeIn(area, text) {
  if (document.execCommand("insertText", false, text)) return;
  area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

(() => {
  const BLOCKS = "p, div, h1, h2, h3, h4, h5, h6, ul, ol, li, table, blockquote, pre, hr, section, article";
  // Obsidian and editors of code copy the source, which is right as it is.
  const IS_MARKDOWN = /\[\[.+\]\]|%%|<!--|\*\*\S|^#{1,6} |^> |^---\n/m;
  const FRONT_MATTER = /^---\n[\w-]+:[^]*?\n---(?=\n|$)/;
  // Each mark, the tags that ask for it, and the style that does or that takes it back.
  const MARKS = [
    ["**", "b, strong", /font-weight:\s*(?:(bold|[6-9]00)|\w+)/],
    ["*", "i, em", /font-style:\s*(?:(italic)|\w+)/],
    ["~~", "s, del, strike", /text-decoration(?:-line)?:[^;]*(line-through)/],
    ["==", "mark", /$^/],
  ];

  function marksOf(element, outer) {
    return MARKS.filter(([mark, tags, style]) => {
      const stated = style.exec(element.dataset?.style ?? "");
      return stated ? stated[1] : element.matches(tags) || outer.includes(mark);
    }).map(([mark]) => mark);
  }

  const address = (url) => (/^(https?|mailto):/.test(url ?? "") ? url.replace(/[()\s]/g, (it) => ({ "(": "%28", ")": "%29" })[it] ?? "%20") : "");

  function runs(node, marks) {
    if (node.nodeType === Node.TEXT_NODE) return [{ marks, text: node.data.replace(/\s+/g, " ").replace(/[*`]/g, "\\$&") }];
    if (node.nodeType !== Node.ELEMENT_NODE) return [];
    const plain = (text) => [{ marks: [], text }];
    if (node.matches("br")) return plain("\n");
    if (node.matches("input[type=checkbox]")) return plain(node.checked ? "[x] " : "[ ] ");
    if (node.matches("code")) return plain(`\`${node.textContent}\``);
    if (node.matches("a.internal-link")) return plain(`[[${node.dataset.href === node.textContent ? "" : `${node.dataset.href}|`}${node.textContent}]]`);
    const url = address(node.getAttribute("href") ?? node.getAttribute("src"));
    if (node.matches("img")) return url ? plain(`![${node.alt}](${url})`) : [];
    if (node.matches("a") && url) return plain(`[${inline(node.childNodes, marks)}](${url})`);
    const inside = [...node.childNodes].flatMap((it) => runs(it, marksOf(node, marks)));
    return node.matches(BLOCKS) ? [...inside, ...plain("\n")] : inside;
  }

  function inline(nodes, marks) {
    const joined = [];
    for (const run of [...nodes].flatMap((it) => runs(it, marks))) {
      if (joined.at(-1)?.marks.join() === run.marks.join()) joined.at(-1).text += run.text;
      else joined.push(run);
    }
    const marked = ({ marks, text }) => text.replace(/\S(.*\S)?/g, (words) => marks.join("") + words + [...marks].reverse().join(""));
    return joined.map(marked).join("").replace(/ +/g, " ").replace(/ ?\n ?/g, "\n").trim();
  }

  // Docs puts an inner list beside its item, and not inside it.
  function list(element, marks) {
    let number = Number(element.getAttribute("start") ?? 1);
    let indent = "";
    return [...element.children].map((item) => {
      if (item.matches("ul, ol")) return list(item, marks).replace(/^/gm, indent);
      const bullet = element.matches("ol") ? `${number++}. ` : "- ";
      const box = { true: "[x] ", false: "[ ] " }[item.getAttribute("aria-checked")] ?? "";
      indent = " ".repeat(bullet.length);
      return bullet + box + blocks(item, marks).join("\n").replaceAll("\n", `\n${indent}`);
    }).join("\n");
  }

  function table(element, marks) {
    const cell = (it) => inline(it.childNodes, marks).replaceAll("|", "\\|").replace(/\n+/g, "<br>");
    const rows = [...element.rows].map((row) => [...row.cells].map(cell));
    const width = Math.max(0, ...rows.map((it) => it.length));
    if (rows.length * width < 2) return rows.flat().join("");
    const line = (cells) => `| ${Array.from({ length: width }, (_, at) => cells[at] ?? "").join(" | ")} |`;
    return [rows[0], Array(width).fill("---"), ...rows.slice(1)].map(line).join("\n");
  }

  function block(element, marks) {
    if (element.matches("ul, ol")) return [list(element, marks)];
    if (element.matches("table")) return [table(element, marks)];
    if (element.matches("hr")) return ["***"];
    if (element.matches("pre")) return [`\`\`\`\n${element.textContent.trimEnd()}\n\`\`\``];
    if (element.matches("blockquote")) return [blocks(element, marks).join("\n\n").replace(/^/gm, "> ")];
    if (/^H\d$/.test(element.tagName)) return [`${"#".repeat(element.tagName[1])} ${element.textContent.replace(/\s+/g, " ").trim()}`];
    return blocks(element, marks);
  }

  function blocks(parent, outer) {
    const marks = marksOf(parent, outer);
    const [found, loose] = [[], []];
    for (const node of parent.childNodes) {
      if (node.matches?.(BLOCKS) || node.querySelector?.(BLOCKS)) found.push(inline(loose.splice(0), marks), ...block(node, marks));
      else loose.push(node);
    }
    return [...found, inline(loose, marks)].filter(Boolean);
  }

  // Empty for a text with nothing to format. The page's policy would report each style as it is parsed.
  function asMarkdown(html) {
    const unstyled = html.replace(/<style\b[^]*?<\/style>/gi, "").replace(/<[a-z][^<>]*>/gi, (tag) => tag.replace(/\sstyle=/i, " data-style="));
    const { body } = new DOMParser().parseFromString(unstyled, "text/html");
    for (const it of body.querySelectorAll("script, svg, [aria-checked] > img")) it.remove();
    const text = blocks(body, []).join("\n\n");
    return body.querySelector("p + p, ul, ol, td + td, blockquote, pre, h1, h2, h3, h4, h5, h6") || /(^|[^\\])[*`]|~~|==|\]\(|\[\[/.test(text) ? text : "";
  }

  document.addEventListener("paste", (event) => {
    const { target: area, clipboardData } = event;
    if (event.defaultPrevented || !area.matches?.("textarea") || area.closest("#import")) return;
    const [plain, html] = ["text/plain", "text/html"].map((it) => clipboardData.getData(it).replaceAll("\r\n", "\n"));
    let text = html && plain.trim() && !IS_MARKDOWN.test(plain) ? asMarkdown(html) : "";
    // Front matter is known only at the top, so further down it becomes a comment.
    if (FRONT_MATTER.test(plain) && area.value.slice(0, area.selectionStart).trim()) text = plain.replace(FRONT_MATTER, "%%\n$&\n%%");
    if (!text) return;
    event.preventDefault();
    typeIn(area, text);
  });
})();
