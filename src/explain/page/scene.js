// Chooses what the picture of a step holds, and describes each box as a figure. This file has the stack and the method
// area, and heap.js has the objects. What does not fit is folded away and counted.

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string} text
 * @property {string} classes
 * @property {string} [old] What it said at the stop before, if that was something else.
 * @property {Entity} [target] The object that it refers to.
 * @property {boolean} [isNameOnly] No arrow leads to the target.
 * @property {Cell} [key] Of a map's entry.
 * @property {Partial<Port>} [port]
 * @property {string} [fold] A click opens this fold.
 * @property {Watched} [watched] A click goes to the step that wrote this.
 * @property {number} [width] That of its column in a table.
 */
/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {Box["area"]} area
 * @property {string} classes
 * @property {string} title
 * @property {string} [note]
 * @property {string[]} [remarks]
 * @property {Cell[]} [rows] One below the other.
 * @property {Cell[]} [strip] Side by side, at the bottom.
 * @property {Box["role"]} [role]
 * @property {number} [age]
 * @property {{holder: string, row: number}} [beside] Of a part of a table: the row of its holder that it is level with.
 * @property {{target: Entity, label: string, isChanged: boolean}[]} [edges] Of a vertex.
 * @property {string[]} [tags] The variables that refer to a vertex.
 * @property {string} [link] The id of a box that a dashed arrow leads to.
 * @property {{hint: string, action: () => void}} [click]
 */

/** With this budget, the stack and the method area leave out only what no screen has room for. */
const FULL_COLUMN = 64;
/** How many of the latest writes have a say in which part of a large thing is drawn. */
const RECENT_WRITES = 600;
/** Further down a deep stack, the compiler's variables are not told from the program's. */
const EXAMINED_FRAMES = 200;

/** @type {Record<string, string>} By the stage that begins it, latest first. */
const CLASS_STATES = {
  rejected: "rejected",
  failed: "failed",
  use: "initialized",
  init: "initializing",
  prepare: "linked",
};

/** @param {Entity} record */
function idOf(record) {
  return `#${record.id}`;
}

/** @type {(figure: Figure) => Cell[]} */
function cellsOf({ rows = [], strip = [] }) {
  const cells = [];
  for (const cell of rows) {
    if (cell.key) cells.push(cell.key);
    cells.push(cell);
  }
  return cells.concat(strip);
}

/** @type {(area: Box["area"], fold: string, label: string, count: number) => Figure} */
function foldFigure(area, fold, label, count) {
  const click = { hint: word("open"), action: () => unfold(fold) };
  return { id: `${fold} ${label}`, area, classes: "fold", role: "footer", title: word(label, count), click };
}

/** @type {(cells: Cell[], fold: string, limit: number, preferred?: number[]) => Cell[]} What is marked stays. */
function foldCells(cells, fold, limit, preferred = []) {
  if (cells.length <= limit) return cells;
  const marked = range(cells.length).filter((index) => /changed|watched|asked/.test(cells[index].classes));
  return choose(cells.length, fold, limit, [...marked, ...preferred]).map(({ start, count }) => {
    return count === 1 ? cells[start] : { name: "", text: word("more", count), classes: "absent", fold };
  });
}

class Scene {
  /** @param {State} now @param {State} before What differs from this state stands out. */
  constructor(now, before) {
    this.now = now;
    this.before = before;
    this.running = threadAt(now.step);
    this.stacks = new Map(threads.filter((it) => it.born <= now.step && it.isNamed).map((it) => [it, now.frames(it)]));
    this.classes = run.classes.filter((life) => {
      const isProgram = life.file !== undefined && !run.files[life.file].isSynthetic;
      return isProgram && hasReached(life, "load", now.step) && !hasReached(life, "unload", now.step);
    });
    /** The frames and classes of dependencies are folded away, unless the step is in one. */
    this.isInDependency = frameAt(now.step).id > 0 && isDependency(run.methods[frameAt(now.step).kind].key);
    this.watchedAddress = view.watch ? addressOf(now, view.watch.watched) : -1;
    this.lastVariables = this.findLastVariables();

    /** @type {Map<Entity, number[]>} The cells of each object or class that were written lately, latest first. */
    this.recent = new Map();
    /** @type {Set<Entity>} Those of them that were written since the stop before. */
    this.written = new Set();
    this.findRecentWrites();

    const frames = [...this.stacks.values()].flat();
    const staticFields = [...statics.values()].filter((it) => it.born <= now.step && it.freed > now.step);
    this.reachability = new Reachability(now, this.roots(), [...frames, ...this.stacks.keys()], staticFields);
  }

  findRecentWrites() {
    const { now, before } = this;
    for (let write = now.written - 1; write >= Math.max(0, now.written - RECENT_WRITES); write--) {
      const record = recordAt(writes.cells[write]);
      if (record.sort !== "o" && record.sort !== "s") continue;
      if (write >= before.written) this.written.add(record);
      const isFirstValue = write < timeline.ends[record.born];
      if (!isFirstValue) addTo(this.recent, record, writes.cells[write] - record.base);
    }
  }

  /**
   * A store by the last statement of a block may end its variable's scope. The variable stays for one stop all the same.
   * @returns {{frame: Entity, variable: Variable, value: Value}[]}
   */
  findLastVariables() {
    const { now, before } = this;
    const frame = frameAt(now.step);
    const found = [];
    for (let step = Math.max(before.step, now.step - RECENT_WRITES, 0); step < now.step; step++) {
      const store = frameAt(step) === frame ? instructionAt(step) : undefined;
      if (!store || store.storedSlot < 0 || store.op === "iinc") continue;
      const variable = frame.method.variableStoredBy(store);
      if (!variable || variable.end !== store.next || view.stepSize !== BY_LINE) continue;
      found.push({ frame, variable, value: before.visit(step, (state) => state.operand(frame, 0)) });
    }
    return found;
  }

  /** The objects that variables refer to, those of the running frame first. */
  roots() {
    const { now } = this;
    /** @type {Entity[]} */
    const roots = [];
    for (const thread of new Set([this.running, ...this.stacks.keys()])) {
      const frames = (this.stacks.get(thread) ?? []).filter((frame) => this.isOfInterest(run.methods[frame.kind].key));
      frames.reverse().forEach((frame, fromTop) => {
        if (fromTop >= EXAMINED_FRAMES) forEachReference(now, frame, (target) => roots.push(target));
        else roots.push(...this.frameCells(frame).flatMap((cell) => cell.target ?? []));
      });
    }
    const thrown = now.target(this.running, THROWN);
    if (thrown) roots.push(thrown);
    for (const life of this.classes.filter((it) => this.isOfInterest(it.key))) {
      roots.push(...this.staticCells(life).flatMap((cell) => cell.target ?? []));
    }
    return roots;
  }

  /** @param {number} key Of a class. */
  isOfInterest(key) {
    return this.isInDependency || !isDependency(key);
  }

  /** @param {Entity} record */
  isNew(record) {
    return record.born > this.before.step;
  }

  /**
   * @param {Entity} owner The values of a new frame or object have not changed.
   * @param {string} name
   * @param {Value} value
   * @param {Value | undefined} old
   * @param {Watched} [watched]
   * @returns {Cell}
   */
  cell(owner, name, value, old, watched) {
    const isChanged = !this.isNew(owner) && value !== old;
    const address = watched ? watched.record.base + watched.cell : NaN;
    const isWatched = address === this.watchedAddress && watched?.variable === view.watch?.watched.variable;
    const classes = classNames({
      changed: isChanged,
      watched: isWatched,
      asked: view.question?.addresses.has(address),
    });
    const was = isChanged && old ? describe(this.before, old) : undefined;
    return { name, text: describe(this.now, value), classes, target: boxedIn(value), old: was, watched };
  }

  /** @type {(record: Entity, index: number) => Cell} Of an object or a class. */
  fieldCell(record, index) {
    const cell = FIELDS + index;
    const name = fieldName(record.shape, index);
    return this.cell(record, name, this.now.value(record, cell), this.before.value(record, cell), {
      record,
      cell,
      name,
    });
  }

  /** @param {Entity} frame */
  frameCells(frame) {
    const { now } = this;
    const instruction = now.instruction(frame);
    const cells = range(frame.method.body.locals).flatMap((slot) => this.localCell(frame, slot, instruction.pc) ?? []);
    for (const { variable, value } of this.lastVariables.filter((it) => it.frame === frame)) {
      const watched = { record: frame, cell: LOCALS + variable.slot, name: variable.name, variable };
      const cell = this.cell(frame, variable.name, asType(value, variable.type), "", watched);
      cells.push({ ...cell, classes: `${cell.classes} changed expired` });
    }
    for (const { variable } of view.question?.variables.filter((it) => it.frame === frame) ?? []) {
      const isShown = frame.method.variableAt(variable.slot, instruction.pc) === variable;
      if (!isShown) cells.push({ name: variable.name, text: " ", classes: "asked" });
    }

    const isAboutToRun = frameAt(now.step) === frame && Boolean(instructionAt(now.step));
    if (isAboutToRun && instruction.isReturn && instruction.op !== "return") {
      const value = asType(now.operand(frame, 0), frame.method.returnType);
      return [...cells, { ...this.cell(frame, word("returns"), value, ""), classes: "changed result" }];
    }
    const needsOperands = isAboutToRun && (instruction.isHandler || lostUpdates.has(now.step));
    return view.stepSize === BY_INSTRUCTION || needsOperands ? [...cells, ...this.operandCells(frame)] : cells;
  }

  /** @type {(frame: Entity, slot: number, pc: number) => Cell | undefined} */
  localCell(frame, slot, pc) {
    const { now, before } = this;
    const { method } = frame;
    const variable = method.variableAt(slot, pc);
    const value = now.value(frame, LOCALS + slot);
    const showsSlots = view.stepSize === BY_INSTRUCTION || !method.source;
    const isOutOfScope = !variable && method.hasVariables;
    if (value === "" || (isOutOfScope && !showsSlots)) return undefined;

    const givenName = variable?.name ?? (slot === 0 && !method.body.isStatic ? "this" : "");
    const name = givenName || word("local", slot);
    const wasSameVariable = variable === method.variableAt(slot, before.instruction(frame)?.pc ?? -1);
    const old = wasSameVariable ? before.value(frame, LOCALS + slot) : "";
    const watched = { record: frame, cell: LOCALS + slot, name, variable };
    const label = showsSlots ? `${slot} ${givenName}`.trim() : name;
    return this.cell(frame, label, asType(value, variable?.type), asType(old, variable?.type), watched);
  }

  /** @type {(frame: Entity) => Cell[]} */
  operandCells(frame) {
    return this.now.operands(frame).map((cell, index) => {
      const isBottom = index === 0;
      const operand = this.cell(
        frame,
        isBottom ? word("operands") : "",
        this.now.value(frame, cell),
        this.before.value(frame, cell),
      );
      return { ...operand, old: undefined, classes: `${operand.classes} operand${isBottom ? " result" : ""}` };
    });
  }

  /**
   * The stack grows downward, so that a call moves no other frame.
   * @param {number} budget How many frames the running thread may show. The other limits follow from it.
   * @returns {Figure[]}
   */
  stack(budget) {
    const { now, before, running } = this;
    /** @type {Figure[]} */
    const figures = [{ id: "stack", area: "stack", classes: "heading", title: word("stack") }];
    if (now.step > timeline.stop) {
      return [...figures, { id: "gone", area: "stack", classes: "aside", title: word("noFrames") }];
    }
    const alive = [...this.stacks.keys()].filter(
      (it) => now.value(it, STATE) !== "ended" || before.value(it, STATE) !== "ended",
    );
    const shown = drawnOf(choose(alive.length, "threads", Math.max(4, budget + 1), [alive.indexOf(running)]));
    const otherFrames = Math.floor((budget * budget) / FULL_COLUMN) + Number(budget >= 3);
    for (const thread of shown.map((index) => alive[index])) {
      figures.push(
        this.thread(thread),
        ...this.frames(thread, thread === running ? budget : otherFrames, 6 + 2 * budget),
      );
    }
    if (shown.length < alive.length) {
      figures.push(foldFigure("stack", "threads", "moreThreads", alive.length - shown.length));
    }
    if (this.lacksVariableNames()) {
      figures.push({ id: "hint", area: "stack", classes: "aside", title: word("useDebugInfo") });
    }
    return figures;
  }

  lacksVariableNames() {
    const frame = frameAt(this.now.step);
    if (!frame.id || isForeign[frame.kind] || frame.method.hasVariables) return false;
    return frame.method.body.locals > Number(!frame.method.body.isStatic);
  }

  /** @param {Entity} thread */
  isRunning(thread) {
    return thread === this.running && (this.now.value(thread, STATE) || "runnable") === "runnable";
  }

  /** @type {(thread: Entity) => Figure} */
  thread(thread) {
    const state = this.isRunning(thread) ? "running" : String(this.now.value(thread, STATE) || "runnable");
    const title = `${word("thread")} ${threadName(this.now, thread)}`;
    const note = this.stacks.size > 1 || state !== "running" ? word(state) : "";
    return {
      id: idOf(thread),
      area: "stack",
      classes: `thread ${state}`,
      title,
      note,
      remarks: this.waitOf(thread, state),
    };
  }

  /** @type {(thread: Entity, state: string) => string[]} */
  waitOf(thread, state) {
    const { now } = this;
    const awaited = now.target(thread, AWAITED);
    if (!awaited || state === "running") return [];
    const untimed = { timedWaiting: "waiting", timedParked: "parked" }[state] ?? state;
    if (untimed === "waiting" && isA(awaited, "lang.Thread")) {
      const joined = threads.find((other) => now.target(other, THREAD_OBJECT) === awaited);
      return [
        word(
          "joins",
          joined ? threadName(now, joined) : `"${unquoted(now, libraryField(now, awaited, "name") ?? "")}"`,
        ),
      ];
    }
    const remarks = [word(`${untimed}For`, describe(now, awaited))];
    const owner = untimed !== "waiting" && ownerOf(now, awaited);
    if (owner) remarks.push(word("heldBy", describe(now, owner)));
    return remarks;
  }

  /** @type {(thread: Entity, limit: number, locals: number) => Figure[]} */
  frames(thread, limit, locals) {
    const frames = this.stacks.get(thread) ?? [];
    const fold = `frames ${thread.id}`;
    const top = frames.length - 1;
    const own = range(frames.length).filter((index) => this.isOfInterest(run.methods[frames[index].kind].key));
    const preferred = [top, 0, ...own.slice(-limit - 1).reverse()];
    return choose(frames.length, fold, Math.min(limit, own.length) + 1, preferred).map(({ start, count }) => {
      if (count > 1) return { ...foldFigure("stack", fold, "moreFrames", count), id: `${fold} ${start}` };
      return this.frame(frames[start], this.isRunning(thread) && start === top, locals);
    });
  }

  /** @type {(frame: Entity, isRunning: boolean, limit: number) => Figure} */
  frame(frame, isRunning, limit) {
    const id = idOf(frame);
    const { line } = this.now.instruction(frame);
    const cells = this.frameCells(frame);
    const rows = foldCells(
      cells,
      id,
      limit,
      range(limit).flatMap((index) => [index, cells.length - 1 - index]),
    );
    const thrown = isRunning && this.now.target(this.running, THROWN);
    if (thrown) rows.push({ name: word("throws"), text: `#${thrown.number}`, target: thrown, classes: "result alarm" });
    return {
      id,
      rows,
      area: "stack",
      classes: `box frame ${classNames({ running: isRunning, waiting: !isRunning, fresh: this.isNew(frame) })}`,
      title: methodName(frame.method),
      note: line === null ? "" : word("line", line),
      remarks: [whose(run.methods[frame.kind].key)].filter(Boolean),
    };
  }

  /** @type {(budget: number) => Figure[]} The budget is a number of classes. */
  methodArea(budget) {
    const { classes } = this;
    const ranks = classes.map((life) => this.rank(life));
    const preferred = range(classes.length)
      .reverse()
      .sort((one, other) => ranks[one] - ranks[other]);
    const own = classes.filter((life) => this.isOfInterest(life.key)).length;
    const shown = drawnOf(choose(classes.length, "classes", Math.min(budget, own) + 1, preferred));
    /** @type {Figure[]} */
    const figures = [{ id: "classes", area: "classes", classes: "heading", title: word("methodArea") }];
    figures.push(...shown.map((index) => this.classFigure(classes[index], 4 + 2 * budget)));
    if (shown.length < classes.length) {
      figures.push(foldFigure("classes", "classes", "moreClasses", classes.length - shown.length));
    }
    return figures;
  }

  /** @param {Life} life The lower, the more it is worth drawing. */
  rank(life) {
    const { now, before } = this;
    const frame = frameAt(now.step);
    const fields = statics.get(life.key);
    const hasAdvanced = Object.values(life.stages).some((step = -1) => step > before.step && step <= now.step);
    if (frame.id && run.methods[frame.kind].key === life.key) return 0;
    if (!this.isOfInterest(life.key)) return 5;
    if (hasAdvanced || (fields && this.written.has(fields))) return 1;
    if (fields?.shape.fields.some((field) => field.kind === "object")) return 2;
    return fields?.shape.fields.length ? 3 : 4;
  }

  /** @param {Life} life It has none until it is prepared. The compiler's own start with a dollar sign. */
  staticCells(life) {
    const record = statics.get(life.key);
    if (!record || record.born > this.now.step) return [];
    const indices = range(record.shape.fields.length).filter(
      (index) => !record.shape.fields[index].name.startsWith("$"),
    );
    return indices.map((index) => this.fieldCell(record, index));
  }

  /** @type {(life: Life, limit: number) => Figure} */
  classFigure(life, limit) {
    const { now, before } = this;
    const id = `class ${life.key}`;
    const stage = Object.keys(CLASS_STATES).find((it) => hasReached(life, it, now.step));
    const state = stage ? CLASS_STATES[stage] : "loaded";
    const record = statics.get(life.key);
    const owner = record && now.value(record, LOCK);
    return {
      id,
      area: "classes",
      classes: `box class ${state}${hasReached(life, "load", before.step) ? "" : " fresh"}`,
      title: classLabel(life.name),
      note: word(state),
      remarks: [...supertypesOf(life), whose(life.key), owner ? word("lockedBy", describe(now, owner)) : ""].filter(
        Boolean,
      ),
      rows: foldCells(this.staticCells(life), id, limit),
      click: { hint: word("openClass"), action: () => (view.openClass = life) },
    };
  }
}

/** @param {Life} life As its declaration has them, which leaves out those that a class gets by itself. */
function supertypesOf(life) {
  const { isInterface, superclass, interfaces } = run.files[life.file ?? 0];
  const lines = [];
  if (isInterface) lines.push("interface");
  if (superclass && !/^java\.lang\.(Object|Record|Enum)$/.test(superclass)) {
    lines.push(`extends ${classLabel(superclass)}`);
  }
  for (const name of interfaces) lines.push(`${isInterface ? "extends" : "implements"} ${classLabel(name)}`);
  return lines;
}
