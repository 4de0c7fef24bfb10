// Gets a fresh copy of this page, and is sent only what differs from the last copy (campaign/live/pieces.py).

const pieces = (() => {
  const MOST_NAMED = 500;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");
  // The last answer to each kind of question, as pairs of a hash and its markup.
  const answers = new Map();
  let last = null;

  async function ask(address, about) {
    const had = (answers.get(about) ?? []).slice(0, MOST_NAMED);
    const headers = { "X-Page-Form": "1", "X-Page-Has": had.map(([hash]) => hash).join("") || "-", ...(about && { "X-Page-About": about }) };
    const response = await fetch(address, { headers, signal: AbortSignal.timeout(20_000) });
    if (response.status !== 200) return { status: response.status };
    const all = (await response.json()).flatMap((it) => (typeof it[0] === "number" ? had.slice(...it) : [it]));
    const partial = response.headers.has("X-Page-Parts");
    answers.set(about, all);
    if (!partial) answers.set("", all);
    return { status: 200, partial, html: all.map(([, markup]) => markup).join("") };
  }

  // `topics` is all that has changed since the last copy, or null if anything may have.
  async function fresh(topics) {
    const address = location.pathname + location.search;
    const about = topics && last?.address === address ? [...topics].sort().join(" ") : "";
    if (!answers.has(about)) answers.set(about, answers.get(""));
    const { status, partial, html } = await ask(address, about).catch(() => ({ status: 503 }));
    if (status !== 200) return (last = null), { status };
    if (partial) for (const part of [...parse(html).body.children]) last.page.getElementById(part.id)?.replaceWith(part);
    else last = { address, page: parse(html) };
    return { status, page: last.page.cloneNode(true) };
  }

  return { fresh };
})();
