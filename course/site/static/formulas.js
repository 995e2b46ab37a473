// MathJax 3 never breaks a formula. So its pieces are gathered into boxes that wrap when they must:
// first between equations, then at relations, then between terms, and last at any operator.
function letFormulasWrap() {
  const ALIGNED = "mjx-math > mjx-mtable:only-child";
  const OPENS = "[texclass=OPEN], mjx-mo:has(> .mjx-c28, > .mjx-c5B)";
  const CLOSES = "[texclass=CLOSE], mjx-mo:has(> .mjx-c29, > .mjx-c5D)";
  const DOT = ":has(> .mjx-c22C5)";
  const isGap = (piece) => parseFloat(piece.querySelector(":scope > mjx-mspace")?.style.width) >= 1;
  const BREAKS = [
    ({ depth, before }) => !depth && isGap(before),
    ({ depth, space }) => !depth && space === "4",
    ({ depth, space, piece }) => !depth && space === "3" && !piece.matches(DOT),
    ({ space }) => space === "3",
  ];

  // MathJax puts a space of 4 before a relation and 3 before an operator, and the same after each.
  function described(pieces) {
    let [depth, space] = [0, null];
    return pieces.map((piece, i) => {
      space = !space && piece.matches("mjx-mo") ? piece.getAttribute("space")?.match(/[34]/)?.[0] : null;
      const place = { piece, before: pieces[i - 1], depth, space };
      depth += piece.matches(OPENS) - piece.matches(CLOSES);
      return place;
    });
  }

  function gathered(places, [breaks, ...finer]) {
    const runs = [];
    places.forEach((place, i) => {
      if (!i || (breaks?.(place) && !place.before.matches(":empty"))) runs.push([]);
      runs.at(-1).push(place);
    });
    if (breaks && runs.length === 1) return gathered(places, finer);
    const box = document.createElement(breaks ? "formula-lines" : "formula-term");
    box.append(...(breaks ? runs.map((run) => gathered(run, finer)) : places.map(({ piece }) => piece)));
    return box;
  }

  function loosen(row) {
    const pieces = [...row.children];
    pieces.filter((piece) => piece.matches("mjx-menclose, mjx-box, mjx-texatom, mjx-mstyle")).forEach(loosen);
    if (pieces.length > 3) row.append(gathered(described(pieces), BREAKS));
  }

  // Sphinx puts every formula with a line break in it into a table, often of one cell.
  for (const cell of document.querySelectorAll(`article ${ALIGNED} > * > * > :only-child > :only-child`)) {
    cell.closest("mjx-math").replaceChildren(...cell.querySelectorAll(":scope > :not(mjx-tstrut)"));
  }

  // Aligned equations keep their columns for as long as those fit.
  const widths = new ResizeObserver((changes) => requestAnimationFrame(() => {
    for (const { target } of changes) {
      const formula = target.querySelector("mjx-container");
      formula.classList.remove("narrow");
      formula.classList.toggle("narrow", formula.scrollWidth > formula.clientWidth + 1);
    }
  }));
  for (const table of document.querySelectorAll(`article ${ALIGNED}`)) {
    table.classList.add("aligned");
    widths.observe(table.closest(".math"));
  }
  document.querySelectorAll("article mjx-math, .aligned > * > * > * > mjx-mtd").forEach(loosen);
}
