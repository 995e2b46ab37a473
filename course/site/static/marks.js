// Marks what matches `pattern`, a global regular expression, in the text under `root`.
function mark(root, pattern) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".math, form")) continue;
    found.push(...[...text.data.matchAll(pattern)].map((match) => [text, match]));
  }
  for (const [text, match] of found.reverse()) {
    const range = new Range();
    range.setStart(text, match.index);
    range.setEnd(text, match.index + match[0].length);
    range.surroundContents(document.createElement("mark"));
  }
}

// Returns a pattern for any of `words`, in any case, whatever spaces or hyphens are between their
// parts. An English word may have another ending or spelling; Japanese matches within a clause.
function patternOf(words) {
  const part = (text) => {
    if (!/^[a-z]+$/.test(text)) return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    if (text.length < 4) return `${text}s?(?![a-z])`;
    return `${text.replace(/(?<=.{4})(ies|es|ed|ing|[ey]|(?<!s)s)$/, "").replace(/(?<=...i)[sz]/g, "[sz]")}[a-z]*`;
  };
  const whole = (word) =>
    (/^[a-z]/.test(word) ? "(?<![a-z])" : "") + word.split(" ").map(part).join("[\\s‐–-]*");
  const longestFirst = words.map(folded).filter(Boolean).sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(whole).join("|") || "(?!)", "gi");
}

function folded(text) {
  return text.normalize("NFKC").toLowerCase().replace(/’/g, "'").replace(/[\s‐–"“”「」,、。?-]+/g, " ").trim();
}
