// A lab in the browser. It shows frames and reports moves; all the mathematics is in Python.
// moves.py says what a move means, and lab.py what a description and a frame hold.

const REACH = { mouse: 14, other: 24 }; // pixels within which a pointer takes hold of a sample
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PATIENCE = 5000; // milliseconds after which a move is taken to have been lost

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(kind, title, onclick, ...children) {
  const attributes = { type: "button", class: `lab-${kind}`, title, "aria-label": title };
  return Object.assign(make("button", attributes, ...children), { onclick });
}

// Each of these makes the inputs of one control, and returns them with a function that shows a state.
const CONTROLS = {
  point({ name, label }, { words, move }) {
    const box = make("input", { class: "lab-number", title: words.type, "aria-label": label });
    box.oninput = () => (box.typing = true);
    box.onblur = () => (box.typing = false);
    box.onchange = () => {
      if (!box.typing) return;
      box.typing = false;
      move({ control: name, text: box.value }, name);
    };
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.stopPropagation(); // with Shift, Jupyter would run the cell and so lose every setting
      event.preventDefault();
      box.onchange();
    };
    return { parts: [box], show: (state) => box.typing || (box.value = state.text) };
  },

  slider(control, lab) {
    const number = CONTROLS.point(control, lab);
    const range = make("input", { type: "range", min: 0, "aria-label": control.label });
    let state;
    const show = (next = state) => {
      state = next;
      const ahead = range.held || lab.awaits(control.name); // the thumb is ahead of the picture
      range.max = state.last;
      if (!ahead) range.value = state.index;
      const moved = ahead && state.stops && range.valueAsNumber !== state.index;
      const text = moved ? state.stops.split(" ")[range.value] : state.text;
      range.setAttribute("aria-valuetext", text);
      number.show({ text });
    };
    range.onpointerdown = () => {
      range.held = true;
      const release = () => ((range.held = false), show());
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { once: true });
    };
    range.oninput = () => {
      const stepped = !range.held;
      lab.move({ control: control.name, index: range.valueAsNumber, stepped }, control.name);
      show();
    };
    return { parts: [range, ...number.parts], show };
  },

  stepper(control, lab) {
    const slider = CONTROLS.slider(control, lab);
    const [range] = slider.parts;
    const go = (index) => ((range.value = index), range.oninput());
    let timer;
    const playing = (on) => {
      clearInterval(timer);
      timer = on && setInterval(advance, control.interval);
      play.title = play.ariaLabel = on ? lab.words.pause : lab.words.play;
      play.className = on ? "lab-pause" : "lab-play";
    };
    const advance = () => {
      if (lab.awaits(control.name)) return;
      if (range.value === range.max || !range.isConnected) playing(false);
      else go(range.valueAsNumber + 1);
    };
    const play = button("play", lab.words.play, () => {
      if (!timer) go(range.value === range.max ? 0 : range.valueAsNumber + 1);
      playing(!timer);
    });
    const jump = (kind, to) => button(kind, lab.words[kind], () => (playing(false), go(to())));
    lab.onReset.push(() => playing(false));
    const buttons = [
      jump("rewind", () => 0),
      jump("back", () => range.valueAsNumber - 1),
      play,
      jump("step", () => range.valueAsNumber + 1),
    ];
    const show = (state) => {
      slider.show(state);
      if (state.index === state.last && !lab.awaits(control.name)) playing(false);
    };
    return { parts: [...buttons, ...slider.parts], show };
  },

  menu({ name, label, texts }, { move, awaits }) {
    const menu = make("select", { "aria-label": label }, ...texts.map((text) => new Option(text)));
    menu.onchange = () => move({ control: name, index: menu.selectedIndex }, name);
    return { parts: [menu], show: (state) => awaits(name) || (menu.selectedIndex = state.index) };
  },

  checkbox({ name, label }, { move, awaits }) {
    const box = make("input", { type: "checkbox", "aria-label": label });
    box.onchange = () => move({ control: name, index: Number(box.checked) }, name);
    return { parts: [box], show: (state) => awaits(name) || (box.checked = state.index === 1) };
  },
};

/** Return a ring that drags and nudges whatever `target()` names. */
function ring(label, stage, { move }, target) {
  const element = make("div", { class: "lab-ring", tabindex: 0, role: "application" });
  element.title = element.ariaLabel = label;
  element.put = (place) => {
    element.hidden = !place;
    if (place) Object.assign(element.style, { left: `${100 * place[0]}%`, top: `${100 * place[1]}%` });
    element.place = place;
  };
  element.onpointerdown = (down) => {
    if (down.button) return;
    down.preventDefault();
    down.stopPropagation();
    element.focus({ preventScroll: true, focusVisible: false });
    element.setPointerCapture(down.pointerId);
    const held = target(), grip = stage.placeOf(down).map((share, k) => share - element.place[k]);
    element.onpointermove = (event) => {
      const to = stage.placeOf(event).map((share, k) => share - grip[k]);
      move({ ...held, to }, JSON.stringify(held));
    };
  };
  element.onlostpointercapture = () => (element.onpointermove = null);
  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const by = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 8 : 1));
    move({ ...target(), by }, JSON.stringify(target()));
  });
  return element;
}

/** Return the tools for editing samples. One ring serves them all: it goes to the nearest. */
function sampleTools(classes, stage, lab) {
  let places = [], chosen = 0, tool = "move";
  const { words, move } = lab;
  const placeOf = (n) => (Number.isFinite(places[2 * n]) ? [places[2 * n], places[2 * n + 1]] : null);
  const choose = (first, direction = 1) => {
    const count = places.length / 2;
    for (let tried = 0; tried < count; tried++) {
      chosen = (first + direction * tried + 2 * count) % count;
      if (placeOf(chosen)) break;
    }
    marker.put(placeOf(chosen));
  };
  const chooseNear = (pointer) => {
    const [x, y] = stage.placeOf(pointer), { width, height } = stage.getBoundingClientRect();
    let least = REACH[pointer.pointerType] ?? REACH.other, found = -1;
    for (let n = 0; n < places.length / 2; n++) {
      const distance = Math.hypot((places[2 * n] - x) * width, (places[2 * n + 1] - y) * height);
      if (distance < least) [least, found] = [distance, n];
    }
    if (found >= 0) choose(found);
    return found >= 0;
  };

  const marker = ring(`${words.sample}. ${words.keys}`, stage, lab, () => ({ sample: chosen }));
  marker.classList.add("lab-sample");
  marker.addEventListener("keydown", (event) => {
    const action = {
      n: () => choose(chosen + 1),
      p: () => choose(chosen - 1, -1),
      "+": () => move({ sample: chosen, copy: true }),
      delete: () => move({ sample: chosen, remove: true }),
      backspace: () => move({ sample: chosen, remove: true }),
    }[event.key.toLowerCase()];
    if (action && !event.ctrlKey && !event.metaKey) event.preventDefault(), action();
  });
  stage.append(marker);
  stage.onpointermove = (event) => {
    if (!event.buttons) stage.classList.toggle("lab-near", chooseNear(event));
  };
  stage.onpointerdown = (event) => tool === "move" && chooseNear(event) && marker.onpointerdown(event);
  stage.onclick = (event) => {
    if (typeof tool === "number") move({ add: tool, to: stage.placeOf(event) });
    if (tool === "remove" && chooseNear(event)) move({ sample: chosen, remove: true });
  };
  // A finger on a sample drags it; anywhere else it scrolls the page.
  const hold = (event) => tool === "move" && chooseNear(event.touches[0]) && event.preventDefault();
  stage.addEventListener("touchstart", hold, { passive: false });

  const toolButton = (name, title, ...children) =>
    Object.assign(button("tool", title, () => use(name), ...children), { tool: name });
  const buttons = [
    toolButton("move", words.move, words.move),
    ...classes.map(({ name, color }, k) => {
      const dot = make("i", { style: `background: ${color}` });
      return toolButton(k, words.add.replace("{name}", () => name), "+", dot, name);
    }),
    toolButton("remove", words.remove, words.remove),
  ];
  const use = (name) => {
    tool = name;
    stage.dataset.tool = typeof name === "number" ? "add" : name;
    for (const one of buttons) one.setAttribute("aria-pressed", one.tool === name);
  };
  use("move");
  lab.onReset.push(() => use("move"));
  const show = ({ buffer, byteOffset, byteLength }) => {
    const before = places.length;
    places = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    choose(before && places.length > before ? places.length / 2 - 1 : chosen);
  };
  return { buttons, show };
}

/** Build a lab. `send(moves)` must lead to one call of the returned `show(frame)`. */
export function labView(description, send) {
  const { size, colors, words, classes } = description;

  // One message is on its way at a time. Of the moves that wait, a newer one replaces an older
  // one with the same key, so a drag leaves no backlog.
  let waiting = new Map(), sent = null, timer;
  const flush = () => {
    clearTimeout(timer);
    [sent, waiting] = [waiting.size ? waiting : null, new Map()];
    element.ariaBusy = Boolean(sent);
    if (sent) {
      timer = setTimeout(() => (flush(), element.classList.add("lab-unanswered")), PATIENCE);
      send([...sent.values()]);
    }
  };
  const move = (what, key = Symbol()) => {
    waiting.delete(key);
    waiting.set(key, what);
    if (!sent) flush();
  };
  const lab = { words, move, onReset: [], awaits: (key) => waiting.has(key) || sent?.has(key) };

  const inputs = description.controls.map((control) => {
    const { parts, show } = CONTROLS[control.kind](control, lab);
    const label = make("span", { class: "lab-label" }, control.label);
    const row = make(control.kind === "checkbox" ? "label" : "div", {}, label, ...parts);
    row.className = `lab-control lab-${control.kind}`;
    return { name: control.name, row, show };
  });

  const picture = make("img", { alt: description.caption, draggable: false });
  const stage = make("div", { class: "lab-stage" }, picture);
  stage.placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  const rings = description.handles.map((label, handle) => ring(label, stage, lab, () => ({ handle })));
  stage.append(...rings);
  const samples = classes.length ? sampleTools(classes, stage, lab) : null;
  const reset = () => {
    for (const stop of lab.onReset) stop();
    move({ reset: true });
  };
  const hint = make("span", { class: "lab-hint" }, !samples && rings.length ? words.hint : "");
  const tools = [...(samples?.buttons ?? []), hint, button("reset", words.reset, reset, words.reset)];
  const top = make("div", { class: "lab-controls" }, ...inputs.map((input) => input.row));
  top.append(make("div", { class: "lab-tools" }, ...tools));

  const [message, numbers] = [make("div", { class: "lab-message" }), make("div")];
  const notes = ["wake", "silent", "keys"].map((kind) => make("div", { class: `lab-${kind}` }, words[kind]));
  const readout = make("div", { class: "lab-readout", role: "status" }, message, numbers);
  stage.append(...notes);
  const element = make("div", { class: "lab" }, top, stage, readout);
  // Jupyter would take Enter, the arrows and letters for its own commands. It keeps such as Ctrl+S.
  element.onkeydown = (event) => {
    const isCommand = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
    if (!isCommand) event.stopPropagation();
  };
  const properties = { ...colors, ratio: size[0] / size[1], lines: description.lines };
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  new ResizeObserver(() => {
    element.style.setProperty("--rest", `${top.offsetHeight + readout.offsetHeight}px`);
  }).observe(top);

  /** Show a frame, whose picture is an address or the bytes of a JPEG. */
  function show(frame) {
    flush();
    element.classList.remove("lab-unanswered");
    if (frame.picture) {
      URL.revokeObjectURL(picture.src);
      const isAddress = typeof frame.picture === "string";
      picture.src = isAddress ? frame.picture : URL.createObjectURL(new Blob([frame.picture]));
    }
    for (const input of inputs) input.show(frame.controls[input.name]);
    rings.forEach((one, index) => one.put(frame.handles[index]));
    samples?.show(frame.samples);
    [message.textContent, numbers.textContent] = [frame.message, frame.readout];
  }
  return { element, show };
}

export default {
  render({ model, el }) {
    const { element, show } = labView(model.get("description"), (moves) => model.send(moves));
    model.on("change:frame", () => show(model.get("frame")));
    model.on("comm_live_update", () => element.classList.add("lab-asleep")); // the kernel has gone
    show(model.get("frame"));
    el.append(element);
  },
};
