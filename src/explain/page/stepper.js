// Moves through the steps. The address holds the position, so any step can be linked to.

const GRAINS = ["event", "line", "instruction"];
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const grainMenu = /** @type {HTMLSelectElement} */ (byId("grain"));
const warnings = steps.filter((step) => step.captions[0]?.tone === "warning");

let grain = 1;
/** The steps that are stops at this grain. */
let stops = steps;
let position = 0;

/** @param {number} index */
function linkTo(index) {
  return `#step=${index + 1}&by=${GRAINS[grain]}`;
}

/**
 * Goes to the step with this index, or to the first stop after it.
 * @param {number} index
 * @param {number} newGrain
 */
function jump(index, newGrain) {
  grain = newGrain;
  stops = steps.filter((step) => step.grain <= grain);
  show(stops.findIndex((step) => step.index >= Math.min(index, steps.length - 1)));
}

/** @param {number} wanted A position among the stops. */
function show(wanted) {
  position = Math.max(0, Math.min(wanted, stops.length - 1));
  const [previous, step] = [stops[position - 1], stops[position]];
  const since = previous?.index ?? -1;
  // A warning is about the step before it, whose change stays marked.
  const base = warnings.includes(step) ? stops[position - 2] : previous;
  drawCaption(step);
  drawCode(step);
  drawOutput(step, since);
  drawLoaders(step);
  drawLanes(step, since);
  drawPicture(step, base);
  Object.assign(slider, { max: stops.length - 1, value: position });
  grainMenu.value = String(grain);
  byId("position").textContent = `${position + 1} / ${stops.length}`;
  byId("position").setAttribute("href", linkTo(step.index));
  ["first", "back"].forEach((id) => byId(id).toggleAttribute("disabled", position === 0));
  ["last", "forward"].forEach((id) => byId(id).toggleAttribute("disabled", position === stops.length - 1));
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", linkTo(step.index)), 200);
}

let addressTimer = 0;

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const named = GRAINS.indexOf(address.get("by") ?? "");
  jump((Number(address.get("step")) || 1) - 1, named < 0 ? 1 : named);
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => show(0),
  back: () => show(position - 1),
  forward: () => show(position + 1),
  last: () => show(stops.length),
  warning: () => jump((warnings.find((step) => step.index > stops[position].index) ?? warnings[0] ?? stops[position]).index, grain),
};

/** @type {Record<string, (() => void) | undefined>} A presenter's remote sends the page keys. */
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  PageUp: actions.back,
  ArrowRight: actions.forward,
  PageDown: actions.forward,
  End: actions.last,
  w: actions.warning,
  ...Object.fromEntries(GRAINS.map((name, index) => [name[0], () => jump(stops[position].index, index)])),
};

document.documentElement.lang = run.language === "zh" ? "zh-Hans" : "en";
document.title = `${run.title ?? ""} · Cortado`;
byId("title").textContent = run.title;
for (const element of document.querySelectorAll("[data-text]")) {
  element.textContent = word(element.getAttribute("data-text") ?? "");
}
for (const element of document.querySelectorAll("[data-label]")) {
  ["title", "aria-label"].forEach((name) => element.setAttribute(name, word(element.getAttribute("data-label") ?? "")));
}
byId("warning").hidden = !warnings.length;
byId("notice").hidden = run.stepLimit === null;
byId("notice").textContent = word("stepLimit", run.stepLimit?.toLocaleString("en") ?? "");

Object.entries(actions).forEach(([id, action]) => byId(id).addEventListener("click", action));
slider.addEventListener("input", () => show(slider.valueAsNumber));
grainMenu.addEventListener("change", () => jump(stops[position].index, Number(grainMenu.value)));
addEventListener("keydown", (event) => {
  const action = keys[event.key];
  if (action && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action();
  }
});
addEventListener("hashchange", followAddress);
addEventListener("resize", drawArrows);
followAddress();
