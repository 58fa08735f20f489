// Moves through the steps. A step has one number, whatever the size of a step is. The counter and the address show it.

const STEP_SIZES = ["event", "line", "instruction"];
/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 250;

const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const counter = /** @type {HTMLInputElement} */ (byId("counter"));
const sizeMenu = /** @type {HTMLSelectElement} */ (byId("size"));

/** @type {{now: State, before: State}} The machine now, and at the stop before. */
let states;
/** The step that is shown. After a jump or a change of the step size, it may lie between two stops. */
let current = 0;
let addressTimer = 0;
let addressWrittenAt = -Infinity;

/** @type {(step: number, size?: number) => string} */
function linkTo(step, size = view.stepSize) {
  return `#step=${step + 1}&by=${STEP_SIZES[size]}`;
}

/** @param {"pushState" | "replaceState"} how */
function writeAddress(how) {
  clearTimeout(addressTimer);
  addressWrittenAt = performance.now();
  try {
    history[how](null, "", location.href.split("#")[0] + linkTo(current));
  } catch {
    // A page in a sandboxed frame has no address of its own.
  }
  // The page around the frame may want the step for its own address.
  if (parent !== window) parent.postMessage(linkTo(current), "*");
}

/** @param {number} step How many stops come before it. */
function stopsBefore(step) {
  return countBelow(stops[view.stepSize], step);
}

/** @param {number} [step] */
function show(step = current) {
  const from = stopsBefore(current);
  const wasShown = step === current && Boolean(shown.plan);
  current = Math.max(0, Math.min(step, timeline.length - 1));
  view.question = undefined;
  redraw(wasShown || Math.abs(stopsBefore(current) - from) <= 1);
  revealCode();
  revealClasses();
  revealAction();
  clearTimeout(addressTimer);
  const wait = addressWrittenAt + ADDRESS_PAUSE - performance.now();
  if (wait > 0) addressTimer = setTimeout(() => writeAddress("replaceState"), wait);
  else writeAddress("replaceState");
}

/** @param {number | undefined} step The browser's own button goes back from there. */
function jump(step) {
  if (step === undefined) return;
  if (step !== current) {
    writeAddress("replaceState");
    writeAddress("pushState");
  }
  show(step);
}

/** @param {boolean} [continues] The picture keeps things where they are. */
function redraw(continues = false) {
  const own = stops[view.stepSize];
  const position = stopsBefore(current);
  const since = own[position - 1] ?? -1;
  // A warning is about the step before it, whose change stays marked.
  const isWarning = timeline.isNote[current] && warnings.includes(current);
  const now = states.now.seek(current);
  const before = states.before.seek(isWarning ? (own[position - 2] ?? -1) : since);
  const focusedPanel = document.activeElement?.closest(".panel");
  const wasFileHidden = byId("class-panel").hidden;

  drawControls(position);
  drawWatch();
  drawCaption(now, before);
  drawClassFile(current, since);
  drawCode(current);
  drawLoaders(current);
  drawStages(current, since);
  drawOutput(current, since);
  drawPicture(now, before, continues);
  if (byId("class-panel").hidden !== wasFileHidden) revealCode();
  // What had the focus may have been drawn anew.
  if (focusedPanel instanceof HTMLElement && !focusedPanel.contains(document.activeElement)) {
    const heir = /** @type {HTMLElement | null} */ (focusedPanel.querySelector(".watched"));
    (heir ?? focusedPanel).focus({ preventScroll: true });
  }
}

/** @param {number} position Among the stops. */
function drawControls(position) {
  slider.max = String(stops[view.stepSize].length - 1);
  slider.value = String(position);
  counter.value = String(current + 1);
  sizeMenu.value = String(view.stepSize);
  byId("position").setAttribute("href", linkTo(current));
  for (const id of ["first", "back", "over-back", "out-back"]) {
    byId(id).toggleAttribute("disabled", current === 0 && !view.question);
  }
  for (const id of ["last", "forward", "over", "out"]) {
    byId(id).toggleAttribute("disabled", current === timeline.length - 1);
  }
  byId("forward").textContent = view.question ? word("reveal") : "→";
  byId("refold").hidden = !view.opened.size;
  byId("zoom-reset").hidden = view.zoom === 1;
  // Whether anything is thrown would answer questions.
  byId("throws").hidden = !throws.length || view.predicts;
  byId("strings").ariaPressed = String(view.showsStrings);
  byId("links").ariaPressed = String(view.showsLinks);
  byId("predict").ariaPressed = String(view.predicts);
}

/** @param {string} link Takes its size of step, and returns its step. */
function readLink(link) {
  const address = new URLSearchParams(link.slice(1));
  const size = STEP_SIZES.indexOf(address.get("by") ?? "");
  view.stepSize = size < 0 ? BY_LINE : size;
  return (Math.floor(Number(address.get("step"))) || 1) - 1;
}

function followAddress() {
  show(readLink(location.hash));
}

/** @param {MouseEvent} event A browser may refuse to follow a link in a page that is shown from memory. */
function followLink(event) {
  const link = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || opensElsewhere) return;
  event.preventDefault();
  jump(readLink(link));
}

function followCounter() {
  const digits = counter.value.normalize("NFKC").replace(/[\s,.'_]/g, "");
  if (/^\d+$/.test(digits)) jump(Math.min(Number(digits), timeline.length) - 1);
  else show();
}

function forward() {
  if (view.question) return show(view.question.answer);
  const next = neighbourIn(stops[view.stepSize], current, FORWARD);
  if (next === undefined) return;
  view.question = view.predicts ? makeQuestion(current, next, states.before) : undefined;
  if (view.question) redraw(true);
  else show(next);
}

/** @type {(change: () => unknown) => () => void} */
const changing = (change) => () => {
  change();
  shown.plan &&= { ...shown.plan, earlier: undefined };
  show();
};

/** @type {Record<string, () => void>} By the id of their button. */
const actions = {
  first: () => show(0),
  last: () => show(timeline.length),
  back: () => show(view.question ? current : neighbourIn(stops[view.stepSize], current, BACK)),
  forward,
  over: () => show(stepOver(current, FORWARD)),
  "over-back": () => show(stepOver(current, BACK)),
  out: () => show(stepOut(current, FORWARD)),
  "out-back": () => show(stepOut(current, BACK)),
  throw: () => jump(neighbourAround(throws, current, FORWARD)),
  "throw-back": () => jump(neighbourAround(throws, current, BACK)),
  warning: () => jump(neighbourAround(warnings, current, FORWARD)),
  "write-forward": () => show(neighbourIn(view.watch?.steps ?? [], current, FORWARD)),
  "write-back": () => show(neighbourIn(view.watch?.steps ?? [], current, BACK)),
  unwatch: changing(() => (view.watch = undefined)),
  strings: changing(() => (view.showsStrings = !view.showsStrings)),
  links: changing(() => (view.showsLinks = !view.showsLinks)),
  predict: changing(() => (view.predicts = !view.predicts)),
  refold: changing(() => view.opened.clear()),
  close: changing(() => (view.openClass = undefined)),
  "zoom-in": () => zoomTo(view.zoom * ZOOM_FACTOR),
  "zoom-out": () => zoomTo(view.zoom / ZOOM_FACTOR),
  "zoom-reset": () => zoomTo(1),
};

function closeLatest() {
  if (view.watch) actions.unwatch();
  else if (view.openClass) actions.close();
  else actions.refold();
}

/** @type {Record<string, (() => void) | undefined>} A presenter's remote sends the page keys. */
const keys = {
  home: actions.first,
  end: actions.last,
  arrowleft: actions.back,
  pageup: actions.back,
  arrowright: forward,
  pagedown: forward,
  n: actions.over,
  "shift+n": actions["over-back"],
  o: actions.out,
  "shift+o": actions["out-back"],
  t: actions.throw,
  "shift+t": actions["throw-back"],
  w: actions.warning,
  "shift+w": () => jump(neighbourAround(warnings, current, BACK)),
  "]": actions["write-forward"],
  "[": actions["write-back"],
  g: () => {
    counter.focus();
    counter.select();
  },
  e: changing(() => (view.stepSize = BY_EVENT)),
  l: changing(() => (view.stepSize = BY_LINE)),
  i: changing(() => (view.stepSize = BY_INSTRUCTION)),
  s: actions.strings,
  c: actions.links,
  p: actions.predict,
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions["zoom-reset"],
  escape: closeLatest,
};

/** @type {(panel: Element, direction: Direction) => void} Moves the focus to a panel's next line, cell or output. */
function focusShortcut(panel, direction) {
  const shortcuts = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll(".shortcut")]);
  const focused = shortcuts.findIndex((it) => it === document.activeElement);
  const start =
    panel.querySelector(".current .shortcut, .running .shortcut") ?? shortcuts.at(direction === FORWARD ? 0 : -1);
  const next = focused < 0 ? start : shortcuts.at((focused + direction) % shortcuts.length);
  if (next instanceof HTMLElement) next.focus();
}

/** @type {(event: KeyboardEvent) => (() => void) | undefined} */
function actionOf(event) {
  const key = event.key.toLowerCase();
  const focused = document.activeElement;
  if (focused === counter) {
    if (key !== "enter" && key !== "escape") return undefined;
    return () => {
      if (key === "enter") followCounter();
      else show();
      counter.blur();
    };
  }
  // AltGr, which many keyboards need for a bracket, comes as both Ctrl and Alt.
  const isTypedBracket = (key === "[" || key === "]") && event.altKey;
  if (event.metaKey || ((event.altKey || event.ctrlKey) && !isTypedBracket)) return undefined;
  if (key === " " && view.question) return forward;
  if (key === "enter" && focused?.matches(".shortcut")) {
    return () => focused.dispatchEvent(new MouseEvent("click", { shiftKey: event.shiftKey }));
  }
  const panel = focused?.closest(".panel");
  if (panel?.querySelector(".shortcut") && (key === "arrowdown" || key === "arrowup")) {
    return () => focusShortcut(panel, key === "arrowdown" ? FORWARD : BACK);
  }
  return (event.shiftKey ? keys[`shift+${key}`] : undefined) ?? keys[key];
}

function translatePage() {
  document.documentElement.lang = run.language === "zh" ? "zh-Hans" : "en";
  document.title = run.title ? `${run.title} · Cortado` : "Cortado";
  byId("title").textContent = run.title;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = word(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = word(element.getAttribute("data-label") ?? "");
    element.setAttribute("title", label);
    if (!element.hasAttribute("data-text")) element.setAttribute("aria-label", label);
  }
}

function listen() {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => show(stops[view.stepSize][slider.valueAsNumber]));
  counter.addEventListener("change", followCounter);
  counter.addEventListener("focus", () => counter.select());
  sizeMenu.addEventListener(
    "change",
    changing(() => (view.stepSize = Number(sizeMenu.value))),
  );
  addEventListener("keydown", (event) => {
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  addEventListener("click", followLink);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => redraw());
  listenToViewport();
}

async function start() {
  translatePage();
  await readLog();
  states = { now: new State(), before: new State() };
  findLostUpdates(states.now);
  findStructures(states.before);
  findNotableObjects();
  findStops();

  byId("position").textContent = `/ ${timeline.length}`;
  counter.style.width = `${String(timeline.length).length + 2}ch`;
  byId("warning").hidden = !warnings.length;
  byId("notice").hidden = timeline.stop === Infinity;
  byId("notice").append(makeLink(word("stepLimit", timeline.stop), linkTo(timeline.stop, BY_LINE)));
  sizeClassPanels();
  setUpSourceMenu();
  listen();
  followAddress();
  document.body.removeAttribute("aria-busy");
}

start();
