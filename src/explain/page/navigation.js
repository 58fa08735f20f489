// Finds steps: the next stop, a line's next run, the end of a call, a throw. Each search goes forwards or back.

/** @typedef {1 | -1} Direction */

const FORWARD = 1;
const BACK = -1;

/** @type {Int32Array[]} For each size of step, the steps that it stops at. */
let stops = [];
/** @type {number[]} */
let warnings = [];
/** @type {number[]} For each exception, the first step at which it is in the user's own code. */
let throws = [];

function findStops() {
  const all = new Int32Array(timeline.length).map((_, step) => step);
  stops = [BY_EVENT, BY_LINE].map((size) => all.filter((step) => timeline.sizes[step] <= size));
  stops.push(all);
  const isWarning = (/** @type {number} */ step) => timeline.notes.get(step)?.captions?.[0]?.tone === "warning";
  warnings = [...stops[BY_EVENT]].filter((step) => lostUpdates.has(step) || isWarning(step));
  const isOwn = (/** @type {number} */ step) => !isForeign[frameAt(step).kind];
  throws = [];
  for (const [start, note] of timeline.notes) {
    if (note.kind !== "throw") continue;
    let step = start;
    while (!isOwn(step) && timeline.notes.get(step + 1)?.kind === "leave") step++;
    if (!isOwn(step) && instructionAt(step + 1)?.isHandler) step++;
    if (isOwn(step)) throws.push(step);
  }
}

/** @type {(sorted: ArrayLike<number>, step: number, direction: Direction) => number | undefined} */
function neighbourIn(sorted, step, direction) {
  return direction === FORWARD ? sorted[countBelow(sorted, step + 1)] : sorted[countBelow(sorted, step) - 1];
}

/** @type {(sorted: number[], step: number, direction: Direction) => number | undefined} It starts over at the end. */
function neighbourAround(sorted, step, direction) {
  return neighbourIn(sorted, step, direction) ?? sorted.at(direction === FORWARD ? 0 : -1);
}

/** @type {(runs: number[], step: number, direction: Direction) => number} Past the last run, it is the last. */
function nearestRun(runs, step, direction) {
  return neighbourIn(runs, step, direction) ?? runs[direction === FORWARD ? runs.length - 1 : 0];
}

/**
 * The nearest step of the same thread that passes a test, and is no event. Without one, it is the nearest line beyond
 * the thread's own steps, or else an end of the run.
 * @type {(start: number, direction: Direction, passes: (step: number) => boolean) => number}
 */
function searchThread(start, direction, passes) {
  const thread = timeline.threads[start];
  let beyond;
  for (let step = start + direction; step >= 0 && step < timeline.length; step += direction) {
    if (!timeline.frames[step]) continue;
    if (timeline.threads[step] !== thread) {
      if (!timeline.isNote[step] && timeline.sizes[step] <= BY_LINE) beyond ??= step;
      continue;
    }
    beyond = undefined;
    if (!passes(step)) continue;
    const isEvent = timeline.isNote[step] && !/throw|leave/.test(timeline.notes.get(step)?.kind ?? "");
    if (!isEvent) return step;
  }
  return beyond ?? (direction === FORWARD ? timeline.length - 1 : 0);
}

/** @type {(start: number, direction: Direction) => number} The next stop that is not inside a call made from here. */
function stepOver(start, direction) {
  const depth = frameAt(start).depth || Infinity;
  const size = Math.max(view.stepSize, BY_LINE);
  return searchThread(start, direction, (step) => timeline.sizes[step] <= size && frameAt(step).depth <= depth);
}

/** @type {(start: number, direction: Direction) => number} To the caller: just after this call, or as it makes it. */
function stepOut(start, direction) {
  const { depth } = frameAt(start);
  const stopsAnywhere = view.stepSize === BY_INSTRUCTION;
  return searchThread(
    start,
    direction,
    (step) => frameAt(step).depth < depth && (stopsAnywhere || !isForeign[frameAt(step).kind]),
  );
}
