// The boxes of the exercises. Every value and message is in the key that answers.py wrote.
(() => {
  const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?`;
  const ITEM = new RegExp(
    String.raw`(?:(?<label>[^\d\s,=+.-][^,=]*)=\s*)?(?<top>(?:[+-]\s*)?${DECIMAL})` +
      String.raw`(?:\s*/\s*(?<bottom>[+-]?${DECIMAL}))?(?<percent>\s*%)?(?:\s*,\s*|\s+|$)`,
    "gy",
  );
  const BOTH_SIDES = /^((?:[^\d\s,=+.-][^,=]*,\s*)+[^\d\s,=+.-][^,=]*)=([^=]*)$/; // w, b = 1, 2

  const plain = (typed) =>
    typed
      .replace(/[²³¹⁰⁴-⁹]|(?<=\d)[¼-¾⅐-⅞]/g, "^") // which would otherwise join the digits before
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[−‐-―]|ー(?=\s*[\d.])/g, "-")
      .replace(/[⁄÷]/g, "/")
      .replace(/[:≈]/g, "=")
      .replace(/[;、]|,?\s+and\s/g, ",")
      .replace(/。/g, ".")
      .replace(/(np\.)?array|[()[\]{}「」'"]/g, " ")
      .trim();
  const name = (label = "") => plain(label).replace(/[\s_]/g, "");

  // Returns the numbers, with labelled ones in the places of their parts, or null.
  function read(typed, parts) {
    const [, left, text] = plain(typed).match(BOTH_SIDES) ?? [null, "", plain(typed)];
    const items = [...text.trim().matchAll(ITEM)];
    if (items.map((item) => item[0]).join("") !== text.trim()) return null;
    const labels = items.map(({ groups }, i) => name(groups.label ?? left.split(",")[i]));
    const numbers = items.map(({ groups: { top, bottom = 1, percent } }) =>
      top.replace(/\s/g, "") / bottom / (percent ? 100 : 1));
    if (!numbers.length || !numbers.every(Number.isFinite)) return null;
    if (numbers.length !== parts.length) return { numbers };
    const places = parts.map((part) => labels.indexOf(name(part)));
    const others = numbers.filter((_, i) => !places.includes(i));
    const ordered = places.map((i) => (i < 0 ? others.shift() : numbers[i]));
    return { numbers: ordered, labelled: !places.includes(-1) };
  }

  // As `agree` in course/common/comparing.py: near enough, or rounded to enough places.
  function near(given, wanted, key, fewest = key.places[0]) {
    const gap = Math.abs(given - wanted);
    for (let places = fewest; given && places < key.places[1]; places++) {
      const rounded = Math.abs(given - given.toFixed(places)) <= 1e-12;
      if (rounded && gap <= 0.5001 * 10 ** -places) return true;
    }
    return gap <= key.tolerance + 1e-6 * Math.abs(wanted);
  }

  function verdict(typed, key) {
    const { numbers, labelled } = read(typed, key.parts) ?? {};
    const [solution] = key.right;
    if (!numbers) return key.unread;
    if (numbers.length !== solution.length) return key.miscounted || key.unread;
    const rights = labelled ? [solution] : key.right;
    const readings = [numbers];
    if (key.otherOrder.length && !labelled) readings.unshift(key.otherOrder.map((i) => numbers[i]));
    const judged = readings.map((reading) => {
      const is = (wanted, places) => reading.every((given, i) => near(given, wanted[i], key, places));
      const right = rights.find((order) => is(order));
      const mistake = !right && key.mistakes.find(([wrong]) => is(wrong));
      const off = reading.map((given, i) => +!near(given, (right ?? solution)[i], key));
      const rough = !right && is(solution, 1) && key.rough;
      return {
        message: mistake?.[1] || rough || key.byWrongParts[off.join("")],
        likeness: (right || mistake ? off.length + 1 : 0) - off.filter(Boolean).length,
      };
    });
    return judged.sort((a, b) => b.likeness - a.likeness)[0].message;
  }

  // A message may hold `code` and $mathematics$.
  const pieces = (message) =>
    message.split(/(`[^`]+`|\$[^$]+\$)/).map((piece, i) => {
      if (i % 2 === 0) return piece;
      const inside = piece.slice(1, -1);
      if (piece[0] === "$") return window.MathJax?.tex2chtml?.(inside, { display: false }) ?? inside;
      return Object.assign(document.createElement("code"), { textContent: inside });
    });

  for (const form of document.querySelectorAll("form.answer")) {
    const output = form.querySelector("output");
    form.addEventListener("input", () => output.replaceChildren());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const message = verdict(form.querySelector("input").value, JSON.parse(form.dataset.key));
      output.dataset.mark = message[0];
      output.replaceChildren(...pieces(message));
      if (message.includes("$")) window.MathJax?.startup.document.reset().updateDocument();
      output.scrollIntoView({ block: "nearest" });
    });
  }
})();
