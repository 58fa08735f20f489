// Moves through the steps. The address holds the position, so any step can be linked to.

const GRAINS = ["event", "line", "instruction"];
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const grainMenu = /** @type {HTMLSelectElement} */ (byId("grain"));

/** @type {Int32Array[]} For each grain, the steps that it stops at. */
let stops = [];
/** @type {number[]} */
let warnings = [];
/** @type {State[]} The machine now, and at the stop before. */
let states = [];
/** The step that is shown. After a change of grain, it may lie between two stops. */
let current = 0;
let addressTimer = 0;

/** @type {(step: number, grain?: number) => string} */
function linkTo(step, grain = view.grain) {
  return `#step=${step + 1}&by=${GRAINS[grain]}`;
}

/** @param {number} step How many stops come before it. */
function stopsBefore(step) {
  return countWhile(stops[view.grain].length, (index) => stops[view.grain][index] < step);
}

/** @type {(step?: number, conceals?: boolean) => void} */
function show(step = current, conceals = false) {
  const from = stopsBefore(current);
  current = Math.max(0, Math.min(step, timeline.length - 1));
  view.isConcealed = conceals;
  redraw(Math.abs(stopsBefore(current) - from) === 1 || (view.predicts && stopsBefore(current) === from));
  // There is nothing to predict about a step that changes nothing.
  if (conceals && !document.querySelector(".concealed") && !byId("caption").textContent?.endsWith("?")) return show();
  revealAction();
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(current)), 200);
}

/** @param {boolean} [continues] The picture keeps things where they are. */
function redraw(continues = false) {
  const [own, position] = [stops[view.grain], stopsBefore(current)];
  const since = own[position - 1] ?? -1;
  // A warning is about the step before it, whose change stays marked.
  const base = warnings.includes(current) && timeline.notes.has(current) ? own[position - 2] ?? -1 : since;
  const [now, before] = [states[0].seek(current), states[1].seek(base)];
  Object.assign(slider, { max: own.length - 1, value: position });
  grainMenu.value = String(view.grain);
  byId("position").textContent = `${stopsBefore(current + 1)} / ${own.length}`;
  byId("position").setAttribute("href", linkTo(current));
  ["first", "back"].forEach((id) => byId(id).toggleAttribute("disabled", position === 0));
  ["last", "forward"].forEach((id) => byId(id).toggleAttribute("disabled", current === timeline.length - 1 && !view.isConcealed));
  byId("forward").textContent = view.isConcealed ? word("reveal") : "→";
  byId("refold").hidden = !view.opened.size;
  Object.entries({ strings: view.showsStrings, links: view.showsLinks, predict: view.predicts })
    .forEach(([id, isOn]) => byId(id).setAttribute("aria-pressed", String(isOn)));
  drawCaption(now, before);
  drawClassFile(current, since);
  drawCode(current);
  drawOutput(current, since);
  drawLoaders(current);
  drawLanes(current, since);
  drawPicture(now, before, continues);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = GRAINS.indexOf(address.get("by") ?? "");
  view.grain = named < 0 ? 1 : named;
  show((Math.floor(Number(address.get("step"))) || 1) - 1);
}

/** @type {(change: () => unknown) => () => void} */
const changing = (change) => () => {
  change();
  show();
};

/** @type {Record<string, () => void>} By the id of their button. */
const actions = {
  first: () => show(0),
  back: () => show(stops[view.grain][stopsBefore(current) - 1]),
  forward: () => (view.isConcealed ? show() : show(stops[view.grain][stopsBefore(current + 1)], view.predicts)),
  last: () => show(timeline.length),
  warning: () => show(warnings.find((step) => step > current) ?? warnings[0]),
  strings: changing(() => (view.showsStrings = !view.showsStrings)),
  links: changing(() => (view.showsLinks = !view.showsLinks)),
  predict: changing(() => (view.predicts = !view.predicts)),
  refold: changing(() => view.opened.clear()),
  close: changing(() => (openClass = undefined)),
};

/** @type {Record<string, (() => void) | undefined>} A presenter's remote sends the page keys. */
const keys = {
  home: actions.first,
  arrowleft: actions.back,
  pageup: actions.back,
  arrowright: actions.forward,
  pagedown: actions.forward,
  end: actions.last,
  w: actions.warning,
  s: actions.strings,
  c: actions.links,
  p: actions.predict,
  escape: () => (openClass ? actions.close() : actions.refold()),
  ...Object.fromEntries(GRAINS.map((name, grain) => [name[0], changing(() => (view.grain = grain))])),
};

async function start() {
  document.documentElement.lang = run.language === "zh" ? "zh-Hans" : "en";
  document.title = run.title ? `${run.title} · Cortado` : "Cortado";
  byId("title").textContent = run.title;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = word(element.getAttribute("data-text") ?? "");
  for (const element of document.querySelectorAll("[data-label]")) {
    const names = element.hasAttribute("data-text") ? ["title"] : ["title", "aria-label"];
    names.forEach((name) => element.setAttribute(name, word(element.getAttribute("data-label") ?? "")));
  }
  await readLog();
  states = [new State(), new State()];
  findLostUpdates(states[0]);
  const all = new Int32Array(timeline.length).map((_, step) => step);
  stops = GRAINS.map((_, grain) => (grain === 2 ? all : all.filter((step) => timeline.grains[step] <= grain)));
  warnings = [...stops[0]].filter((step) => lostUpdates.has(step) || timeline.notes.get(step)?.captions?.[0]?.tone === "warning");
  byId("warning").hidden = !warnings.length;
  byId("notice").hidden = timeline.stop === Infinity;
  byId("notice").append(makeLink(word("stepLimit", timeline.stop), linkTo(timeline.stop, 1)));
  /** @type {(loaders: string[]) => number} In rows. The name of a custom loader may take a second one. */
  const tall = (loaders) => loaders.length + 0.7 * loaders.filter((name) => name.includes("#")).length;
  byId("classes").style.setProperty("--rows", String(Math.min(10, Math.max(tall(run.classes.map((it) => it.loader)), tall(run.loaders.map((it) => it.name))))));

  Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener("click", action));
  slider.addEventListener("input", () => show(stops[view.grain][slider.valueAsNumber]));
  grainMenu.addEventListener("change", changing(() => (view.grain = Number(grainMenu.value))));
  addEventListener("keydown", (event) => {
    const action = view.isConcealed && event.key === " " ? actions.forward : keys[event.key.toLowerCase()];
    if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      action();
    }
  });
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => redraw());
  followAddress();
  document.body.removeAttribute("aria-busy");
}

start();
