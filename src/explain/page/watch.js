// Follows the writes to a variable, a field or an element, or to the output, through the whole run.

/**
 * @typedef {Place & {name: string, variable?: Variable, isText?: boolean, stays?: Stay[]}} Watched
 *   `isText`: it is a builder's length. `stays`: it is an item that its collection may move.
 */
/** @typedef {{step: number, shownAt: number}} Write The step that makes it, and the first that shows it. */
/** @typedef {{watched: Watched, writes: Write[], steps: number[]}} Watch */

/** Stands for the output, whose cell is no cell of any record. */
const OUTPUT_CELL = -1;

/** @type {(state: State, watched: Watched) => Place | undefined} A list's element moves on to each new array. */
function placeOf(state, { record, cell, via, stays }) {
  if (stays) return stays.findLast((stay) => stay.from <= state.step)?.place;
  const holder = via ? state.target(via.record, via.cell) : record;
  return holder && cell < holder.size ? { record: holder, cell } : undefined;
}

/** @type {(state: State, watched: Watched) => number} */
function addressOf(state, watched) {
  const place = placeOf(state, watched);
  return place ? place.record.base + place.cell : -1;
}

/** @type {(step: number, thread: number | undefined) => number} The last instruction before a step, or -1. */
function instructionBefore(step, thread) {
  let earlier = step - 1;
  while (earlier >= 0 && (timeline.isNote[earlier] || (thread !== undefined && timeline.threads[earlier] !== thread))) {
    earlier--;
  }
  return earlier;
}

/** @param {number} shownAt The step whose instruction has made a change. Another thread may be the first to show it. */
function authorOf(shownAt) {
  if (shownAt > timeline.stop) return shownAt;
  const latest = instructionBefore(shownAt, undefined);
  const instruction = latest < 0 ? undefined : instructionAt(latest);
  const author =
    instruction?.storesInHeap || instruction?.isCall ? latest : instructionBefore(shownAt, timeline.threads[shownAt]);
  return author < 0 ? shownAt : author;
}

/** @param {number} write One that replaces a value by itself is the mark that a store leaves in the log. */
function isStoreMark(write) {
  return writes.values[write] === writes.replaced[write];
}

/** @type {(write: number) => Write} */
function describeWrite(write) {
  const shownAt = stepShowing(write);
  return {
    step: isStoreMark(write) ? instructionBefore(shownAt, timeline.threads[shownAt]) : authorOf(shownAt),
    shownAt,
  };
}

/** @type {(record: Entity) => Write} It gives fields, elements and parameters their first values. */
function birthOf({ born, sort }) {
  return { step: sort === "s" ? born : authorOf(born), shownAt: born };
}

/** @type {(watched: Watched) => Write[]} */
function writesToLocal({ record: frame, cell, variable }) {
  const { method } = frame;
  const slot = cell - LOCALS;
  const isParameter = variable
    ? variable.start === 0
    : states.before.visit(frame.born, (state) => state.value(frame, cell) !== "");
  const found = isParameter ? [birthOf(frame)] : [];
  /** @type {(Variable | undefined)[]} */
  const scopes = variable ? method.scopesOf(variable) : [undefined];
  for (let step = frame.born; step < timeline.length; step++) {
    if (timeline.frames[step] !== frame.id || timeline.isNote[step]) continue;
    const instruction = method.at[timeline.pcs[step]];
    if (instruction.storedSlot === slot && scopes.includes(method.variableStoredBy(instruction))) {
      found.push({ step, shownAt: step + 1 });
    }
  }
  return found;
}

/** @type {(watched: Watched) => Write[]} */
function writesInHeap({ record, cell, via }) {
  const owner = via?.record ?? record;
  const viaAddress = via ? via.record.base + via.cell : -1;
  const found = [birthOf(owner)];
  let holder = record;
  let address = via ? -1 : record.base + cell;
  let latest = 0;
  const { cells, values } = writes;
  for (let write = timeline.ends[owner.born - 1] ?? 0; write < writes.count; write++) {
    if (cells[write] === viaAddress) {
      holder = records[Math.max(0, -values[write])];
      address = cell < holder.size ? holder.base + cell : -1;
    } else if (cells[write] === address) {
      const isCopiedOnGrowth = via && values[write] === latest && write < timeline.ends[holder.born];
      if (!isCopiedOnGrowth) found.push(describeWrite(write));
      latest = values[write];
    }
  }
  return found;
}

/** @type {(state: State, stays: Stay[]) => Write[]} A move is no write. It moves the state. */
function writesDuring(state, stays) {
  /** @type {Write[]} */
  const found = [];
  stays.forEach(({ from, place }, index) => {
    if (!place) return;
    const earlier = stays[index - 1]?.place;
    const old = earlier && state.seek(from - 1).value(earlier.record, earlier.cell);
    const value = state.seek(from).value(place.record, place.cell);
    const isEmptySlot = value === "null" && !keyPlaceOf(place);
    if (value !== old && !isEmptySlot) found.push({ step: authorOf(from), shownAt: from });
    const next = stays[index + 1];
    const end = next ? timeline.ends[next.from - 1] : writes.count;
    const address = place.record.base + place.cell;
    for (let write = timeline.ends[from]; write < end; write++) {
      if (writes.cells[write] === address) found.push(describeWrite(write));
    }
  });
  return found;
}

/** @type {(builder: Entity) => Write[]} Its text may change while its length does not. */
function writesToCharacters(builder) {
  const arrayAddress = builder.base + (libraryPlace(builder, ["value"])?.cell ?? NaN);
  const found = [];
  let array;
  for (let write = timeline.ends[builder.born - 1] ?? 0; write < writes.count; write++) {
    const address = writes.cells[write];
    if (address === arrayAddress) array = records[-writes.values[write]];
    else if (array && address >= array.base + FIELDS && address < array.base + array.size) {
      found.push(describeWrite(write));
    }
  }
  return found;
}

/** @type {(watched: Watched) => Watch} */
function makeWatch(watched) {
  const { stays } = watched;
  let found;
  if (watched.cell === OUTPUT_CELL) found = output.map(({ step }) => ({ step: authorOf(step), shownAt: step }));
  else if (stays) found = states.before.visit(current, (state) => writesDuring(state, stays));
  else found = watched.record.sort === "f" ? writesToLocal(watched) : writesInHeap(watched);
  if (watched.isText) found = found.concat(writesToCharacters(watched.record));
  // A store is in the log as a change, and as its mark.
  found.sort((one, other) => one.step - other.step || one.shownAt - other.shownAt);
  const distinct = found.filter((write, index) => write.step !== found[index - 1]?.step);
  return { watched, writes: distinct, steps: distinct.map((write) => write.step) };
}

/** @param {Watched} watched Goes to the step that wrote what it holds now. */
function startWatching(watched) {
  const stays = watched.owner && states.before.visit(current, (state) => staysOf(state, watched));
  view.watch = makeWatch({ ...watched, stays });
  jump(view.watch.writes.findLast((write) => write.shownAt <= current)?.step ?? current);
}

/** @param {number} shownAt Goes to the step that printed or read what this step is the first to show. */
function startWatchingOutput(shownAt) {
  view.watch = makeWatch({ record: records[0], cell: OUTPUT_CELL, name: word("output") });
  jump(authorOf(shownAt));
}

/** @type {(state: State, watched: Watched) => string} */
function watchedText(state, watched) {
  const place = placeOf(state, watched);
  if (!place || place.record.born > state.step) return "";
  if (watched.isText) return builderText(state, place.record) ?? "";
  return describe(state, asType(state.value(place.record, place.cell), watched.variable?.type));
}

/** @type {(watch: Watch, step: number, spare: State) => string | undefined} What a step writes, if it does. */
function writeText({ watched, writes, steps }, step, spare) {
  const index = countBelow(steps, step);
  if (steps[index] !== step) return undefined;
  const { shownAt } = writes[index];
  if (watched.cell === OUTPUT_CELL) {
    const first = countWhile(output.length, (at) => output[at].step < shownAt);
    const pieces = output.slice(first, first + 8).filter((piece) => piece.step === shownAt && piece.stream !== "gap");
    return JSON.stringify(shorten(pieces.map((piece) => piece.text).join(""), 60));
  }
  const instruction = instructionAt(step);
  const { record, variable } = watched;
  // A variable's scope may end with the store, so its value is taken from the operand stack.
  const isLocalStore = record === frameAt(step) && instruction?.op.includes("store");
  const isFirstStore = isLocalStore && variable && !record.method.variableAt(variable.slot, timeline.pcs[step]);
  const isDeclaration = shownAt === step || isFirstStore;
  const old = isDeclaration ? "" : spare.visit(step, (state) => watchedText(state, watched));
  const value = isLocalStore
    ? spare.visit(step, (state) => describe(state, asType(state.operand(record, 0), variable?.type)))
    : spare.visit(shownAt, (state) => watchedText(state, watched));
  return old
    ? `${watched.name}: ${shorten(old, 60)} → ${shorten(value, 60)}`
    : `${watched.name} = ${shorten(value, 60)}`;
}

function drawWatch() {
  const { watch } = view;
  byId("watch").hidden = !watch;
  if (!watch) return;
  const position = countBelow(watch.steps, current + 1);
  byId("watch-name").textContent = watch.watched.name;
  // Whether more writes are to come would answer questions.
  byId("watch-count").textContent = view.predicts ? "" : word("writeCount", position, watch.steps.length);
  byId("write-back").toggleAttribute("disabled", neighbourIn(watch.steps, current, BACK) === undefined);
  byId("write-forward").toggleAttribute("disabled", position === watch.steps.length && !view.predicts);
}
