// An excerpt comes from the text of the page, without its menus and without TeX.
const pageText = Search.htmlToText;
Search.htmlToText = (html, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  page.querySelectorAll(".bd-header-article, .onlyprint, .no-print").forEach((part) => part.remove());
  page.querySelectorAll(".math").forEach((formula) => formula.replaceWith("…"));
  return pageText(page.body.innerHTML, anchor);
};

// Japanese has no spaces, and Sphinx's word splitter cuts up terms such as 勾配降下法, which a query
// then misses. So the index holds whole clauses, and a word matches every clause that contains it.
if (document.documentElement.lang === "ja") {
  const findWholeWords = Search.performTermsSearch;
  Search.performTermsSearch = (words, excluded) => {
    const { terms, titleterms, docnames } = Search._index;
    for (const index of [terms, titleterms]) {
      for (const word of words) {
        const clauses = Object.keys(index).filter((clause) => clause.includes(word));
        index[word] = [...new Set(clauses.flatMap((clause) => index[clause]))];
      }
    }
    // Sphinx takes a word of two letters to be optional, but 勾配 is a whole term.
    const has = (page, word) => [...terms[word], ...titleterms[word]].includes(docnames.indexOf(page));
    return findWholeWords(words, excluded).filter(([page]) => [...words].every((word) => has(page, word)));
  };
}
