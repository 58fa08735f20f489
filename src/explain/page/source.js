// The panels with the source and the bytecode.

/** @type {Map<HTMLElement, unknown>} What each listing holds, so that a long one is not made anew at each step. */
const listed = new Map();
/** @type {{source: number, step: number} | undefined} A file that the reader has picked, until the step changes. */
let pickedSource;

/** @type {(number: number, code: string) => HTMLElement} */
function makeListingRow(number, code) {
  const text = code.trimStart();
  const indentation = code.slice(0, code.length - text.length).replaceAll("\t", "    ");
  const row = make("div", "", make("span", "number", String(number)), make("span", "indentation", indentation));
  // A line may wrap after a dot or a bracket. The rest of it hangs further in than its start.
  for (const part of text.split(/(?<=[.(])(?=[^\d)])/)) row.append(part, document.createElement("wbr"));
  row.style.setProperty("--indent", String(Math.min(16, indentation.length)));
  return row;
}

/** @type {(source: number) => HTMLElement[]} The number of a line that ran says how often, and leads to its next run. */
function makeSourceRows(source) {
  const mostRuns = Math.max(0, ...[...lineRuns[source].values()].map((runs) => runs.length));
  byId("source").style.setProperty("--digits", String(String(mostRuns).length));
  return run.sources[source].lines.map((code, index) => {
    const row = makeListingRow(index + 1, code);
    // Whether a line ever runs would answer questions.
    const runs = view.predicts ? undefined : lineRuns[source].get(index + 1);
    const number = /** @type {HTMLElement} */ (row.firstElementChild);
    number.dataset.runs = runs ? `${runs.length}×` : "";
    if (!runs) return row;
    number.title = word("goToLine");
    number.role = "button";
    makeShortcut(number, (event) => {
      if (view.stepSize === BY_EVENT) view.stepSize = BY_LINE;
      jump(nearestRun(runs, current, event.shiftKey ? BACK : FORWARD));
    });
    return row;
  });
}

/** @type {(panel: HTMLElement, subject: unknown, makeRows: () => HTMLElement[], index: number) => void} */
function drawListing(panel, subject, makeRows, index) {
  if (listed.get(panel) !== subject) {
    listed.set(panel, subject);
    panel.replaceChildren();
    for (const row of makeRows()) panel.append(row);
  }
  const marked = panel.querySelector(".current");
  if (marked === panel.children[index]) return;
  marked?.classList.remove("current");
  panel.children[index]?.classList.add("current");
}

/** @param {number} step A step outside the program's code shows the code that comes next, or that came last. */
function siteNear(step) {
  let site = siteAt(step);
  for (let later = step; !site && later < timeline.length && !view.predicts; later++) site = siteAt(later);
  for (let earlier = step; !site && earlier >= 0; earlier--) site = siteAt(earlier);
  for (let later = step; !site && later < timeline.length; later++) site = siteAt(later);
  return site;
}

/** @param {number} step */
function drawCode(step) {
  const site = siteAt(step);
  const method = siteNear(step)?.method;
  if (pickedSource?.step !== step) pickedSource = undefined;
  const index = pickedSource?.source ?? method?.body.source ?? -1;
  const source = run.sources[index];
  const isOwnSource = source === method?.source;
  byId("source-panel").hidden = !source;
  byId("bytecode-panel").hidden = !method || (Boolean(source) && view.stepSize !== BY_INSTRUCTION);
  if (!method) return;

  if (source) {
    const doubts = [isOwnSource ? method.body.doubt : null, source.isGarbled ? "garbled" : null];
    byId("source-doubt").textContent = doubts.flatMap((doubt) => (doubt ? [word(doubt)] : [])).join(" ");
    byId("source-name").textContent = source.path;
    sourceMenu.value = String(index);
    const line = isOwnSource ? (site?.instruction.line ?? 0) : 0;
    drawListing(byId("source"), `${index} ${view.predicts}`, () => makeSourceRows(index), line - 1);
  }
  if (byId("bytecode-panel").hidden) return;
  byId("method-name").textContent = method.source ? methodName(method) : `${methodName(method)} · ${word("noSource")}`;
  const makeRows = () => method.instructions.map(({ pc, text }) => makeListingRow(pc, text));
  drawListing(byId("bytecode"), method, makeRows, site ? method.instructions.indexOf(site.instruction) : -1);
}

function revealCode() {
  for (const panel of [byId("source"), byId("bytecode")]) {
    reveal(panel, panel.querySelector(".current"), panel.clientHeight / 4);
  }
}

const sourceMenu = /** @type {HTMLSelectElement} */ (byId("source-menu"));

function setUpSourceMenu() {
  const hasChoice = run.sources.length > 1;
  sourceMenu.hidden = !hasChoice;
  byId("source-name").hidden = hasChoice;
  run.sources.forEach((source, index) => sourceMenu.add(new Option(source.path, String(index))));
  sourceMenu.addEventListener("change", () => {
    pickedSource = { source: Number(sourceMenu.value), step: current };
    redraw(true);
  });
}
