// The search page. INDEX comes from search.py, and `mark`, `patternOf` and `folded` from marks.js.
(() => {
  const EXCERPTS = 3; // a page's other sections are only listed
  const count = (text, pattern) => text.match(pattern)?.length ?? 0;
  const bare = (name) => folded(name).replace(/ |s$/g, "").replaceAll("iz", "is");

  // A word stands for the course's own names for it too. In the lessons that teach it, according
  // to the glossary, so do its other names, some of which are too common to count elsewhere.
  function concept(word, page) {
    const terms = INDEX.terms.filter(({ names, others }) =>
      [...names, ...others].some((name) => bare(name) === bare(word)));
    const rank = terms.flatMap((term) => term.lessons).indexOf(page.lesson);
    const words = [word, ...terms.flatMap(({ names, others }) => (rank < 0 ? names : [...names, ...others]))];
    return { words, pattern: patternOf(words), taught: rank < 0 ? 0 : 8 - rank };
  }

  function weight(page, part, { pattern, taught, words }) {
    const [inHeading, inBold, inText] = [part.heading, part.bold, part.text].map((text) => count(text, pattern));
    if (!inHeading && !inText) return -Infinity;
    const isItsEntry = words[0].includes("_") && part.id === `helpers.${words[0]}`;
    const inTitle = count(page.parts[0].heading, pattern);
    const score = 3 * !!inHeading + 3 * !!inTitle + 2 * !!inBold + Math.log2(1 + inText) + taught;
    return score * (page.lesson ? 1 : 0.5) + 9 * isItsEntry;
  }

  // Returns the pages that have all of `words` in one section, and those sections, the best first.
  function find(words) {
    const best = (a, b) => b.score - a.score;
    const pages = INDEX.pages.map((page) => {
      const concepts = words.filter(Boolean).map((word) => concept(word, page));
      const parts = page.parts
        .map((part) => ({ ...part, score: concepts.reduce((sum, one) => sum + weight(page, part, one), 0) }))
        .filter((part) => part.score > 0)
        .sort(best);
      const score = parts[0]?.score + Math.log2(parts.length) / 2;
      return { ...page, title: page.parts[0].heading, parts, score, words: concepts.flatMap((one) => one.words) };
    });
    return pages.filter((page) => page.parts.length).sort(best);
  }

  // The whole phrase comes first, then its words apart. Hiragana joins the words of a question.
  function search(query) {
    const pages = [...find([query]), ...find(query.split(" "))];
    if (!pages.length) return find(query.split(/[ ぁ-ん]+/));
    return pages.filter((page, i) => pages.findIndex((other) => other.address === page.address) === i);
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function excerpt(text, pattern) {
    const start = Math.max(text.search(pattern) - 50, 0);
    const shown = text.slice(start, start + 170);
    return (start ? `…${shown.replace(/^[a-z]* /i, "")}` : shown) + (start + 170 < text.length ? "…" : "");
  }

  const query = new URLSearchParams(location.search).get("q") ?? "";
  const results = document.querySelector("#found");
  document.querySelectorAll("input[name=q]").forEach((input) => (input.value = query));
  const pages = search(folded(query));
  document.querySelector("#nothing-found").hidden = pages.length > 0 || !query.trim();
  for (const { address, title, parts, words } of pages) {
    const pattern = patternOf(words);
    const marks = new URLSearchParams([...new Set(words.map(folded))].map((word) => ["mark", word]));
    add(results, "h2", { textContent: title });
    const list = add(results, "ul");
    parts.forEach(({ id, heading, text }, rank) => {
      const item = add(list, "li");
      add(item, "a", { href: `${encodeURI(address)}?${marks}#${id}`, textContent: heading });
      if (rank < EXCERPTS) add(item, "p", { textContent: excerpt(text, pattern) });
    });
    mark(list, pattern);
  }
})();
