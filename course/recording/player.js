// Plays a recorded lab with the controls of the live one. recorder.py writes what it reads.
import { labView } from "./view.js";

// What it costs to move other controls as well, against missing the wish by the whole range.
const DETOUR = { dragged: 0.2, typed: 0.02 };
const numbers = (text) => text.normalize("NFKC").replace(/[−ー]/g, "-").replace(/[()]/g, "").split(/[,、]/).map(Number);

/** Return the controls that `move` asks to change, and by how much a frame misses its wish. */
function wish(move, now, { description, changes }) {
  if ("handle" in move) {
    const [x, y] = move.to ?? now.handles[move.handle];
    const miss = ({ handles: { [move.handle]: place } }) => {
      if (!place) return Infinity;
      const [across, down] = [place[0] - x, place[1] - y];
      if (!move.by) return Math.hypot(across * description.size[0] / description.size[1], down);
      const [right, lower] = move.by.map(Math.sign), ahead = across * right + down * lower;
      return ahead > 0.001 ? ahead + 3 * Math.abs(across * lower - down * right) : Infinity;
    };
    return { names: changes[move.handle], miss };
  }
  const { kind } = description.controls.find(({ name }) => name === move.control);
  const from = now.controls[move.control];
  const miss = ({ controls: { [move.control]: state } }) => {
    if ("text" in move) {
      const [typed, held] = [move.text, state.text].map(numbers);
      const gaps = held.map((one, k) => (one === typed[k] ? 0 : Math.abs(one - typed[k]) / Math.hypot(one, typed[k])));
      return Math.hypot(...gaps);
    }
    if (kind === "menu" || kind === "checkbox") return state.index === move.index ? 0 : Infinity;
    // A key or a button must lead somewhere, though the next recorded stop may be far off.
    if (move.stepped && (state.index - from.index) * (move.index - from.index) <= 0) return Infinity;
    return Math.abs(state.index - move.index) / (from.last || 1);
  };
  return { names: [move.control], miss };
}

/** Return the frame that best answers `move`, and the other controls that it has to change. */
function nearest(move, now, recording) {
  if (move.reset) return { frame: recording.frames[0], others: [] };
  const { names, miss } = wish(move, now, recording);
  const apart = (frame, name) => {
    const [one, other] = [frame.controls[name], now.controls[name]];
    return one.text === other.text ? 0 : 1 + (Math.abs(one.index - other.index) / one.last || 0);
  };
  const options = recording.frames.map((frame) => {
    const changed = Object.keys(now.controls).filter((name) => apart(frame, name));
    const distance = changed.reduce((sum, name) => sum + apart(frame, name), 0);
    return { frame, distance, others: changed.filter((name) => !names.includes(name)) };
  });
  const hasOwnWay = options.filter(({ others }) => !others.length).length > 1;
  const detour = hasOwnWay ? DETOUR["text" in move ? "typed" : "dragged"] : 0;
  let best = { frame: now, others: [] }, least = Infinity;
  for (const option of options) {
    const { frame, distance, others } = option;
    const cost = miss(frame) + (others.length ? detour + 0.01 * distance : 1e-5 * distance);
    if (cost < least) [best, least] = [option, cost];
  }
  return best;
}

function play(figure) {
  const { folder, description, first, words } = JSON.parse(figure.dataset.lab);
  const note = figure.querySelector(".lab-note");
  const labels = Object.fromEntries(description.controls.map(({ name, label }) => [name, label]));
  const addressed = (frame) => ({ ...frame, picture: folder + frame.picture });
  let now = first, recording;
  const view = labView(description, async (moves) => {
    let next = now, others = [];
    try {
      recording ??= await (await fetch(`${folder}frames.json`)).json();
      for (const move of moves) ({ frame: next, others } = nearest(move, next, recording));
      await Object.assign(new Image(), { src: folder + next.picture }).decode();
      const names = [...new Set(others.map((name) => labels[name] ?? description.words.sample))];
      note.textContent = names.length ? words.others.replace("{names}", () => names.join(", ")) : "";
      now = next;
    } catch {
      note.textContent = words.failed;
    }
    view.show(addressed(now));
  });
  view.element.querySelector("img").loading = "lazy";
  view.show(addressed(now));
  figure.prepend(view.element);
}

document.querySelectorAll("figure[data-lab]").forEach(play);
