// What every page does: arrive at the right place, close the drawer, and change language in place.
addEventListener("DOMContentLoaded", async () => {
  const article = document.querySelector("article");

  for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
    drawer.addEventListener("click", ({ target }) => {
      const link = target.closest("a");
      if (!link) return;
      // The theme gives the focus back to its button on closing, which would scroll the page.
      drawer.addEventListener("close", () => show(placeOf(link.hash)), { once: true });
      drawer.close();
    });
  }

  for (const link of document.querySelectorAll(".language-switch")) {
    const aim = () => {
      const top = (part) => part.getBoundingClientRect().top;
      const parts = [...article.querySelectorAll("[id^=part-]")].filter((part) => top(part) < innerHeight / 3);
      const part = parts.find((part) => top(part) >= 0) ?? parts.at(-1);
      Object.assign(link, { search: location.search, hash: part === article.querySelector("[id^=part-]") ? "" : (part?.id ?? "") });
    };
    ["pointerdown", "focus", "click"].forEach((event) => link.addEventListener(event, aim));
  }

  function placeOf(hash) {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  }

  function show(place, block = "start") {
    place?.scrollIntoView({ block, behavior: "instant" });
  }

  // Formulas change the length of the page, so it is too early to scroll until they are set.
  const place = placeOf(location.hash);
  let moved = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  ["wheel", "touchmove", "keydown"].forEach((event) => addEventListener(event, () => (moved = true)));
  mark(article, patternOf(new URLSearchParams(location.search).getAll("mark")));
  await window.MathJax?.startup?.promise;
  letFormulasWrap();
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(drawn))));
  const word = place?.closest("section, dl")?.querySelector("mark:not(.tag_hide-cell *)");
  word?.closest("details")?.setAttribute("open", "");
  if (!moved) {
    show(place);
    if (word?.getBoundingClientRect().bottom > innerHeight * 0.8) show(word, "center");
  }
  document.documentElement.classList.add("settled");
});
