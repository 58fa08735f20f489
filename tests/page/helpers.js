// The stories run inside the page, after its own scripts. tests/suite/page.rs records each one's program and opens it.

const stories = [];
const LAPTOP = [1024, 768];
const PROJECTOR = [1920, 1080];
const PHONE = [390, 844];
const SIDEWAYS = [844, 390];

function story(name, command, play, { input = "", link = "", screen = LAPTOP } = {}) {
  stories.push({ name, command, play, input, link, screen });
}

/** Returns what went wrong, if anything did. */
// eslint-disable-next-line no-unused-vars -- page.rs calls it
async function play(index, isThorough) {
  let failure = null;
  addEventListener("error", (event) => (failure ??= event.message));
  try {
    await stories[index].play(isThorough);
  } catch (error) {
    failure ??= `${error} (at ${linkTo(current)})`;
  }
  return failure;
}

function check(isSo, what) {
  if (!isSo) throw new Error(what);
}

function same(found, wanted) {
  check(JSON.stringify(found) === JSON.stringify(wanted), `${JSON.stringify(found)} is not ${JSON.stringify(wanted)}`);
}

const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const caption = () => byId("caption").textContent;

/** A text or a pattern must be in the elements' text. */
function says(selector, wanted) {
  const found = texts(selector).join("\n");
  check(wanted.test?.(found) ?? found.includes(wanted), `${selector} lacks ${wanted}: ${found.slice(-300)}`);
}

/** A capital letter is typed with Shift. */
function press(...keys) {
  for (const key of keys) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: /^[A-Z]$/.test(key), bubbles: true }));
  }
}

/** Goes to an element of a panel with the down arrow, and presses Enter. */
function enterByKeyboard(panel, selector) {
  byId(panel).focus();
  for (let presses = 0; !document.activeElement.matches(selector); presses++) {
    check(presses < 500, `the keyboard does not reach ${selector}`);
    press("ArrowDown");
  }
  press("Enter");
}

/** The address follows after a pause. */
async function address() {
  await new Promise((done) => setTimeout(done, ADDRESS_PAUSE + 50));
  return location.hash;
}

/** Whole numbers below a limit, which follow from the seed. */
function randomNumbers(seed) {
  let state = seed * 7919;
  return (limit) => {
    state = state * 48271 % 2147483647;
    return state % limit;
  };
}

function click(selector, label = "") {
  const button = all(selector).find((element) => element.textContent.includes(label));
  check(button, `there is no ${selector} with ${label}`);
  button.click();
}

/** Steps forward until the caption has this text. */
function stepTo(wanted) {
  do {
    check(current < timeline.length - 1, `no step says ${wanted}`);
    press("ArrowRight");
  } while (!caption().includes(wanted));
}

/** Jumps to the next stop at a line, without drawing those on the way. */
function jumpTo(line) {
  const stop = stops[view.stepSize].find((step) => step > current && instructionAt(step)?.line === line);
  check(stop, `line ${line} is not reached`);
  show(stop);
}

/** Jumps to the next stop at the line of the main source that has this text. */
function jumpToText(text) {
  jumpTo(run.sources[0].lines.findIndex((line) => line.includes(text)) + 1);
}

/** What `look` gives at each stop from here on. */
function eachStop(look) {
  const seen = [look()];
  while (current < timeline.length - 1) {
    press("ArrowRight");
    seen.push(look());
  }
  return seen;
}

/** The selector of a box. */
const named = (name) => `.figure[data-name="${name}"]`;
const rectangle = (selector) => document.querySelector(selector).getBoundingClientRect();
const cellElements = (selector) => all(`${selector} > .cell:not(.section), ${selector} > .strip > .cell`);
const cells = (selector) => Object.fromEntries(cellElements(selector).map(({ dataset }) => [dataset.name, dataset.value]));
const values = (selector) => cellElements(selector).map(({ dataset }) => dataset.value);
const currentLine = () => Number(texts("#source .current .number")[0]);
const countIn = (selector) => Number(texts(selector).join().match(/(\d+) more/)?.[1] ?? 0);

function checkInView(selector, panel = "#memory") {
  const inner = rectangle(selector);
  const outer = rectangle(panel);
  const isInside = inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 && inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  check(isInside, `${selector} is out of view`);
}

/** The WCAG contrast of an element's text with the nearest background. */
function contrast(element) {
  const luminance = (colour) => colour.match(/[\d.]+/g).slice(0, 3).map((part) => part / (colour.startsWith("rgb") ? 255 : 1))
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  let holder = element;
  while (getComputedStyle(holder).backgroundColor === "rgba(0, 0, 0, 0)") holder = holder.parentElement;
  const ratio = luminance(getComputedStyle(element).color) / luminance(getComputedStyle(holder).backgroundColor);
  return Math.max(ratio, 1 / ratio);
}

function turnDark() {
  [...document.styleSheets[0].cssRules].find((rule) => rule.conditionText?.includes("dark")).media.mediaText = "all";
}
