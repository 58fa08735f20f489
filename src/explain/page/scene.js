// Chooses what the picture of a step holds, and describes each box. What does not fit is folded away and counted.

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string} text
 * @property {string} [classes]
 * @property {string} [old]
 * @property {Entity} [target]
 * @property {Cell} [key] Of a map's entry.
 * @property {Partial<Port>} [port]
 * @property {string} [fold] The cell stands for others, and a click opens this fold.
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
 * @property {number} [cellWidth] In characters.
 * @property {Entity} [inlaid] The list whose elements are its strip.
 * @property {string} [link] The id of its class.
 * @property {[hint: string, action: () => void]} [click]
 */

/** How much is drawn. The picture takes the first of these that fits. */
const LIMITS = [
  { frames: 12, otherFrames: 4, threads: 12, locals: 16, classes: 12, objects: 48, loose: 8, entries: 20 },
  { frames: 8, otherFrames: 2, threads: 8, locals: 14, classes: 6, objects: 32, loose: 8, entries: 16 },
  { frames: 5, otherFrames: 1, threads: 6, locals: 10, classes: 4, objects: 18, loose: 2, entries: 14 },
  { frames: 3, otherFrames: 0, threads: 4, locals: 8, classes: 2, objects: 9, loose: 1, entries: 8 },
];
/** References that point back or to an end. They do not shape a structure. */
const BACKWARD = /^(prev|pred|before|back|parent|father|up|owner)(ious|Node)?$|^this\$/i;
const FAR_END = /^(tail|last|rear|end|cur|current)(Node)?$/i;
/** The library's fields that hold the program's data. Its other fields lead to an object's insides. */
const PAYLOAD = /^(key|value|val|item|element|e[01]|[kv]0?|referent|cause)$/;

/** @param {string} id */
const toggle = (id) => view.opened.delete(id) || view.opened.set(id, 1);

/**
 * Which of `count` things to draw, with `[start, length]` for each run of the others.
 * @type {(count: number, fold: string, limit: number, preferred: number[]) => (number | number[])[]}
 */
function choose(count, fold, limit, preferred) {
  const room = limit * 16 ** (view.opened.get(fold) ?? 0);
  if (count <= room) return range(count);
  const chosen = new Set();
  for (const index of [...preferred, ...range(room)]) if (chosen.size < room - 1 && index >= 0 && index < count) chosen.add(index);
  return [...[...chosen].sort((one, other) => one - other), count].flatMap((index, at, all) => {
    const start = at ? all[at - 1] + 1 : 0;
    return [...(index - start === 1 ? [start] : index > start ? [[start, index - start]] : []), ...(index < count ? [index] : [])];
  });
}

class Scene {
  /** @param {State} now @param {State} before What differs from this state stands out. */
  constructor(now, before) {
    this.now = now;
    this.before = before;
    this.running = records[timeline.threads[now.step]];
    this.stacks = new Map(threads.filter((it) => it.born <= now.step && it.isNamed).map((it) => [it, now.frames(it)]));
    /** @param {number | undefined} step */
    const isPast = (step) => step !== undefined && step <= now.step;
    this.classes = run.classes.filter((life) => life.file !== undefined && isPast(life.stages.load) && !isPast(life.stages.unload));
    /** @type {Set<Entity>} The records that were written last. */
    this.written = new Set();
    for (let write = now.written - 1; write >= Math.max(before.written, now.written - 400); write--) {
      this.written.add(records[countWhile(records.length, (id) => records[id].base <= writes.cells[write]) - 1]);
    }
    /** For each record: 1 if a variable leads to it, 2 if as part of another object, and 3 if only something unseen does. */
    this.reached = new Uint8Array(records.length);
    this.isShared = new Uint8Array(records.length);
    /** @type {Entity[]} Those that count as objects of their own. */
    this.counted = [];
    this.reach();
    this.seesAll = !this.counted.some((it) => traits[it.kind].isClosed && !/^(Scanner|Random|PrintStream)$/.test(it.shape.name));
    /** The program's objects that no variable leads to, and the latest to be let go first. */
    this.loose = records.filter((it) => it.sort === "o" && it.born <= now.step && it.freed > now.step && (this.reached[it.id] || 3) === 3
      && (it.isNamed || !it.shape.isLibrary) && this.isCounted(it) && (this.isGarbage(it) || !it.shape.isLibrary || it.shape.element))
      .sort((one, other) => other.alive - one.alive);
    /** @type {Set<Entity>} The insides of opened objects. */
    this.insides = new Set();
    /** @type {Record<string, boolean>} */
    this.peerFields = {};
  }

  reach() {
    const { now, reached } = this;
    const frames = [...this.stacks.values()].flat();
    /** @type {Entity[]} */
    const queue = [];
    /** @type {(object: Value | undefined, mark: number) => void} */
    const add = (object, mark) => {
      if (typeof object !== "object" || object.sort !== "o") return;
      if (reached[object.id] && mark === 1) this.isShared[object.id] = 1;
      if (reached[object.id] && reached[object.id] <= mark) return;
      reached[object.id] = mark;
      if (mark === 1 && this.isCounted(object)) this.counted.push(object);
      queue.push(object);
    };
    const spread = () => {
      for (const object of queue) {
        const [{ element }, mark] = [object.shape, reached[object.id]];
        for (let cell = 1; cell < object.size && (element ?? "object") === "object"; cell++) {
          const target = now.target(object, cell);
          if (target?.sort !== "o") continue;
          const isInside = traits[target.kind].isNode || traits[object.kind].leadsInside[cell - 1];
          add(target, mark === 3 ? 3 : isInside ? 2 : 1);
        }
      }
      queue.length = 0;
    };
    /** @type {(holder: Entity | undefined, mark: number) => void} */
    const addAll = (holder, mark) => {
      for (let cell = 0; holder && cell < holder.size; cell++) add(now.target(holder, cell), mark);
    };
    for (const stack of this.stacks.values()) {
      stack.forEach((frame, depth) => (depth && depth < stack.length - 200 ? addAll(frame, 1) : this.locals(frame).forEach((it) => add(it.target, 1))));
    }
    add(now.target(this.running, THROWN), 1);
    this.classes.forEach((life) => addAll(statics.get(life.key), 1));
    spread();
    [...frames, ...this.stacks.keys()].forEach((holder) => addAll(holder, 3));
    spread();
  }

  /** The loose objects that are garbage, and what only they hold, apart from their insides. */
  garbage() {
    const own = new Set(this.loose.filter((it) => this.isGarbage(it)));
    const all = new Set(own);
    for (const object of all) {
      for (let cell = 1; cell < object.size && (object.shape.element ?? "object") === "object"; cell++) {
        const target = this.now.target(object, cell);
        if (target?.sort !== "o" || !this.isGarbage(target)) continue;
        all.add(target);
        if (!traits[target.kind].isNode && !traits[object.kind].leadsInside[cell - 1] && this.isCounted(target)) own.add(target);
      }
    }
    return [...own];
  }

  /** @param {Entity} object */
  isCounted(object) {
    return view.showsStrings || !isPlain(object);
  }

  /**
   * Only what the VM's own search has found unreachable counts. If that search was put off, the object's last use tells
   * when it was let go, unless one of the library's closed objects might have held it.
   * @param {Entity} object
   */
  isGarbage(object) {
    const { step } = this.now;
    const isLate = object.lost < Infinity && step > object.alive && step <= timeline.stop && this.seesAll && !traits[object.kind].isClosed;
    return !this.reached[object.id] && (step >= object.lost || isLate);
  }

  /** @type {(owner: Entity, name: string, value: Value, old: Value | undefined) => Cell} */
  cell(owner, name, value, old) {
    const isNew = owner.born > this.before.step;
    const isChanged = !isNew && value !== old;
    if (view.isConcealed && (isChanged || isNew)) return { name, text: "?", classes: "changed concealed" };
    const target = typeof value === "object" && value.sort === "o" && this.isCounted(value) ? value : undefined;
    const was = isChanged && old ? describe(this.before, old) : undefined;
    return { name, text: describe(this.now, value), target, old: was, classes: isChanged ? "changed" : "" };
  }

  /** @type {(record: Entity, cell: number, name: string, type?: string) => Cell} */
  cellAt(record, cell, name, type) {
    return this.cell(record, name, asType(this.now.value(record, cell), type), asType(this.before.value(record, cell), type));
  }

  /** @type {(cells: Cell[], fold: string, limit: number, preferred?: number[]) => Cell[]} */
  folded(cells, fold, limit, preferred = []) {
    const changed = range(cells.length).filter((index) => cells[index].classes?.includes("changed"));
    return choose(cells.length, fold, limit, [...changed, ...preferred])
      .map((part) => (typeof part === "number" ? cells[part] : { name: "", text: word("more", part[1]), fold }));
  }

  /** @param {Entity} frame */
  locals(frame) {
    const [{ now, before }, { body }] = [this, frame];
    const instruction = now.instruction(frame);
    /** @type {(slot: number, pc: number | undefined) => MethodBody["variables"][number] | undefined} */
    const variableAt = (slot, pc = -1) => body.variables.find((it) => it.slot === slot && it.start <= pc && pc < it.end);
    const hasSlots = view.grain === 2 || body.source === null;
    const cells = range(body.locals).flatMap((slot) => {
      const [variable, value] = [variableAt(slot, instruction.pc), now.value(frame, LOCALS + slot)];
      // Out of scope, or one of the compiler's own.
      if (value === "" || (!variable && body.variables.length && !hasSlots)) return [];
      const name = variable?.name ?? (slot === 0 && !body.isStatic ? "this" : hasSlots ? "" : word("local", slot));
      const old = variable === variableAt(slot, before.instruction(frame)?.pc) ? before.value(frame, LOCALS + slot) : "";
      return [this.cell(frame, hasSlots ? `${slot} ${name}`.trim() : name, asType(value, variable?.type), asType(old, variable?.type))];
    });
    const isCurrent = timeline.frames[now.step] === frame.id && instructionAt(now.step);
    if (isCurrent && instruction.isReturn && instruction.op !== "return") {
      const cell = this.cell(frame, word("returns"), asType(now.operand(frame, 0), body.descriptor.split(")")[1]), "");
      return [...cells, { ...cell, classes: `${cell.classes} changed result` }];
    }
    if (view.grain < 2 && !(isCurrent && (instruction.isHandler || lostUpdates.has(now.step)))) return cells;
    return [...cells, ...now.operands(frame).map((cell, index) => {
      const operand = this.cellAt(frame, cell, index ? "" : word("operands"));
      return { ...operand, old: undefined, classes: `${operand.classes} operand${index ? "" : " result"}` };
    })];
  }

  /** @type {(area: Box["area"], fold: string, label: string, count: number) => Figure} */
  fold(area, fold, label, count) {
    return { id: `${fold} ${label}`, area, classes: "fold", role: "footer", title: word(label, count), click: [word("open"), () => unfold(fold)] };
  }

  /** @type {(limits: (typeof LIMITS)[0]) => Figure[]} The stack grows downward, so that a call moves no other frame. */
  stack(limits) {
    const { now, running } = this;
    /** @type {Figure} */
    const heading = { id: "stack", area: "stack", classes: "heading", title: word("stack") };
    if (now.step > timeline.stop) return [heading, { id: "gone", area: "stack", classes: "aside", title: word("noFrames") }];
    const alive = [...this.stacks.keys()].filter((it) => now.value(it, STATE) !== "ended" || this.before.value(it, STATE) !== "ended");
    const chosen = choose(alive.length, "threads", limits.threads, [alive.indexOf(running)]).filter((it) => typeof it === "number");
    const figures = chosen.map((index) => alive[index]).flatMap((thread) => {
      const frames = this.stacks.get(thread) ?? [];
      const [fold, limit] = [`frames ${thread.id}`, thread === running ? limits.frames + 1 : limits.otherFrames + 1];
      const parts = choose(frames.length, fold, limit, [frames.length - 1, 0, ...range(limit).map((depth) => frames.length - 1 - depth)]);
      return [this.thread(thread), ...parts.map((part) => {
        if (typeof part !== "number") return { ...this.fold("stack", fold, "moreFrames", part[1]), id: `${fold} ${part[0]}` };
        return this.frame(frames[part], thread === running && part === frames.length - 1, limits.locals);
      })];
    });
    const rest = alive.length - chosen.length;
    return [heading, ...figures, ...(rest ? [this.fold("stack", "threads", "moreThreads", rest)] : [])];
  }

  /** @type {(thread: Entity) => Figure} */
  thread(thread) {
    const { now } = this;
    const [state, awaited] = [String(now.value(thread, STATE) || "runnable"), now.target(thread, AWAITED)];
    const isRunning = thread === this.running && state === "runnable";
    const joined = threads.find((other) => awaited && now.target(other, THREAD_OBJECT) === awaited);
    const owner = awaited && !/aiting/.test(state) && ownerOf(now, awaited);
    const name = libraryField(now, isA(awaited, "lang.Thread") ? awaited : undefined, "name");
    const remarks = !awaited ? [] : [
      name && /aiting/.test(state) ? word("joins", joined ? threadName(now, joined) : `"${unquoted(now, name)}"`)
        : word(`${state.replace(/timed(.)/, (_, first) => first.toLowerCase())}For`, describe(now, awaited)),
      ...(owner ? [word("heldBy", describe(now, owner))] : []),
    ];
    const note = this.stacks.size > 1 || !isRunning ? word(isRunning ? "running" : state) : "";
    const classes = `thread ${isRunning ? "running" : state}`;
    return { id: `#${thread.id}`, area: "stack", classes, title: `${word("thread")} ${threadName(now, thread)}`, note, remarks };
  }

  /** @type {(frame: Entity, isRunning: boolean, limit: number) => Figure} */
  frame(frame, isRunning, limit) {
    const [id, { line }, locals] = [`#${frame.id}`, this.now.instruction(frame), this.locals(frame)];
    const rows = this.folded(locals, id, limit, range(limit).flatMap((index) => [index, locals.length - 1 - index]));
    const thrown = isRunning && this.now.target(this.running, THROWN);
    if (thrown) rows.push({ name: word("throws"), text: `#${thrown.number}`, target: thrown, classes: "result alarm" });
    const classes = `box frame ${isRunning ? "running" : "waiting"}${frame.born > this.before.step ? " fresh" : ""}`;
    const remarks = [whose(run.methods[frame.kind].key)].filter(Boolean);
    return { id, area: "stack", classes, title: frame.body.name, note: line === null ? "" : word("line", line), remarks, rows };
  }

  /** @type {(limits: (typeof LIMITS)[0]) => Figure[]} */
  methodArea(limits) {
    const { now, before, classes } = this;
    const top = this.stacks.get(this.running)?.at(-1);
    /** @type {(life: Life) => number} */
    const rank = (life) => {
      const own = statics.get(life.key);
      if (top && run.methods[top.kind].key === life.key) return 0;
      if (Object.values(life.stages).some((step = -1) => step > before.step && step <= now.step) || (own && this.written.has(own))) return 1;
      return own?.shape.fields.some((field) => field.kind === "object") ? 2 : 3;
    };
    const ranks = classes.map(rank);
    const preferred = range(classes.length).reverse().sort((one, other) => ranks[one] - ranks[other]);
    const chosen = choose(classes.length, "classes", limits.classes + 1, preferred).filter((it) => typeof it === "number");
    /** @type {Figure[]} */
    const figures = chosen.map((index) => classes[index]).map((life) => {
      const [id, own] = [`class ${life.key}`, statics.get(life.key)];
      const states = { rejected: "rejected", failed: "failed", use: "initialized", init: "initializing", prepare: "linked" };
      const state = Object.entries(states).find(([stage]) => (life.stages[stage] ?? Infinity) <= now.step)?.[1] ?? "loaded";
      const cells = own && own.born <= now.step ? own.shape.fields.map((field, cell) => this.cellAt(own, cell + 1, field.name)) : [];
      const owner = own && now.value(own, 0);
      return {
        id, area: "classes", title: life.name.split(".").at(-1) ?? "", note: word(state), rows: this.folded(cells, id, limits.locals),
        classes: `box class ${state}${(life.stages.load ?? 0) > before.step ? " fresh" : ""}`,
        remarks: [whose(life.key), owner ? word("lockedBy", describe(now, owner)) : ""].filter(Boolean),
        click: [word("openClass"), () => (openClass = life)],
      };
    });
    const rest = classes.length > chosen.length ? [this.fold("classes", "classes", "moreClasses", classes.length - chosen.length)] : [];
    return [{ id: "classes", area: "classes", classes: "heading", title: word("methodArea") }, ...figures, ...rest];
  }

  /** @type {(limits: (typeof LIMITS)[0], roots: Figure[]) => Figure[]} Breadth first, from what matters most. */
  heap(limits, roots) {
    /** @type {(figures: Figure[]) => Entity[]} */
    const targets = (figures) => figures.flatMap(cellsOf).flatMap((cell) => cell.target ?? []);
    /** @type {Map<Entity, Figure>} */
    const drawn = new Map();
    const inlaid = new Set();
    let room = limits.objects * 8 ** (view.opened.get("objects") ?? 0);
    /** @param {Entity[]} queue */
    const draw = (queue) => {
      for (const object of queue) {
        if (drawn.has(object) || inlaid.has(object) || (room <= 0 && !view.opened.has(`pin ${object.id}`))) continue;
        const figure = this.object(object, limits);
        drawn.set(object, figure);
        inlaid.add(figure.inlaid);
        const rows = this.gridRows(figure, limits);
        rows.forEach(([row, rowFigure]) => drawn.has(row) || drawn.set(row, rowFigure));
        room -= 1 + rows.length / 3;
        queue.push(...targets([figure]));
      }
    };
    const isShown = (/** @type {Entity} */ object) => !view.isConcealed || object.born <= this.before.step;
    const changed = [...this.written].filter((it) => it.sort === "o" && this.reached[it.id] === 1 && this.isCounted(it) && isShown(it));
    // An array or a list may be drawn as part of its holder, so those wait for their turn.
    const [arrays, others] = [true, false].map((isList) => changed.filter((it) => isSequence(it) === isList).slice(0, 3));
    draw([...targets(roots.filter((it) => it.classes.includes("running"))), ...others, ...targets(roots)]);
    room = Math.max(room, arrays.filter((it) => !drawn.has(it)).length);
    draw(arrays);
    const loose = this.loose.filter(isShown);
    draw(loose.slice(0, view.opened.has("objects") ? room : limits.loose));
    if (view.opened.has("objects")) draw(this.counted.slice(0, 2000));

    const seen = new Set([...drawn.keys(), ...inlaid].filter(Boolean));
    const hidden = view.isConcealed ? [] : this.loose.filter((it) => !seen.has(it));
    const garbage = view.isConcealed ? 0 : this.garbage().filter((it) => !seen.has(it)).length;
    const rest = view.isConcealed && room > 0 ? 0 : this.counted.length - [...seen].filter((it) => this.reached[it.id] === 1).length;
    const counts = Object.entries({ moreObjects: rest + hidden.filter((it) => !this.isGarbage(it)).length, moreGarbage: garbage }).filter(([, count]) => count > 0);
    /** @type {(id: string, title: string, role: Box["role"], classes: string) => Figure} */
    const label = (id, title, role, classes) => ({ id, area: "heap", classes, role, title });
    const figures = [...drawn.values()];
    return [
      label("heap", word("heap"), "heading", "heading"),
      ...figures,
      ...(view.showsLinks ? this.mirrors(figures) : []),
      ...counts.map(([name, count]) => this.fold("heap", "objects", name, count)),
      ...(figures.some((it) => it.classes.includes("garbage")) ? [label("faded", word("faded"), "footer", "aside")] : []),
      ...(timeline.lags[this.now.step] ? [label("lag", word("lagging"), "footer", "aside alarm")] : []),
    ];
  }

  /** @type {(figures: Figure[]) => Figure[]} Each linked class has a `Class` object, even if no variable holds it. */
  mirrors(figures) {
    const drawn = new Set(figures.filter((it) => it.classes.includes("mirror")).map((it) => it.link));
    return this.classes.filter((life) => (life.stages.prepare ?? Infinity) <= this.now.step && !drawn.has(`class ${life.key}`)).slice(0, 12)
      .map(({ key, name }) => {
        const title = `Class<${name.split(".").at(-1)}>`;
        return { id: `mirror ${key}`, area: "heap", classes: "box mirror", title, link: `class ${key}`, age: records.length + key };
      });
  }

  /** @type {(object: Entity, limits: (typeof LIMITS)[0]) => Figure} */
  object(object, limits) {
    const [{ now, before }, { shape }, id] = [this, object, `#${object.id}`];
    const isOpen = view.opened.has(`inside ${id}`) || this.insides.has(object);
    const [contents, text, owner] = [contentsOf(now, object), builderText(now, object), ownerOf(now, object)];
    const hasInsides = Boolean(contents) || text !== undefined;
    /** @type {Figure} */
    const figure = {
      id, area: "heap", title: nameOf(now, object), age: object.id,
      classes: `box object${object.born > before.step ? " fresh" : ""}${this.isGarbage(object) ? " garbage" : ""}`,
      remarks: [whose(shape.key), owner ? word("lockedBy", describe(now, owner)) : ""].filter(Boolean),
    };
    if (hasInsides) figure.click = [word(isOpen ? "showMeaning" : "showInsides"), () => toggle(`inside ${id}`)];
    else if (lives.get(shape.key)?.file !== undefined) figure.click = [word("showClass"), () => toggle(`link ${id}`)];
    if (!shape.isLibrary && (view.showsLinks || view.opened.has(`link ${id}`))) figure.link = `class ${shape.key}`;

    if (isA(object, "lang.Class")) return { ...figure, classes: `${figure.classes} mirror`, link: `class ${now.value(object, 2)}` };
    if (isA(object, "lang.String")) {
      const isPooled = now.value(object, 2) === "true";
      return { ...figure, classes: figure.classes + (isPooled ? " pooled" : ""), note: isPooled ? word("pool") : "", rows: [this.cellAt(object, 1, "")] };
    }
    if (shape.element) {
      const [values, old] = [now, before].map((state) => elementsOf(state, object).map((it) => [it]));
      const isTall = this.insides.has(object) && values.some(([it]) => typeof it === "object" && traits[it.kind].isNode);
      const figures = this.sequence(object, { sort: "list", size: object.length, items: values }, old, isTall, limits);
      return { ...figure, ...figures, note: word("length", object.length) };
    }
    const fields = shape.fields.map((field, index) => ({ ...field, cell: this.cellAt(object, index + 1, field.name) }))
      .filter((field) => !field.isLibrary || (hasInsides ? isOpen : !/^(sync|cause|modCount)$/.test(field.name) || isCause(field, object)));
    const links = fields.filter((field) => field.isLink && !BACKWARD.test(field.name));
    for (const { name, isLink, isLibrary, cell } of fields) {
      const isBackward = BACKWARD.test(name);
      const isAside = shape.isLibrary && !isOpen && !PAYLOAD.test(name);
      const isLeftBehind = this.isGarbage(object) && cell.target && !this.isGarbage(cell.target);
      const isWeak = isBackward || isAside || isLeftBehind || (!isLink && FAR_END.test(name));
      cell.port = { isLink, isWeak, side: isBackward && isLink ? "left" : "right" };
      if (cell.target?.kind === object.kind) cell.text = `#${cell.target.number}`;
      if (isOpen && isLibrary && cell.target && (text !== undefined || !PAYLOAD.test(name))) this.insides.add(cell.target);
    }
    const neighbours = fields.find((field, index) => !shape.isLibrary && field.cell.target && this.holdsPeers(object.kind, index + 1));
    const inlaid = neighbours?.cell.target;
    const peers = inlaid && !this.isShared[inlaid.id] && !view.opened.has(`pin ${inlaid.id}`) && listOf(now, inlaid);
    if (neighbours && inlaid && peers) {
      const { strip = [], rows = [] } = this.sequence(inlaid, peers, listOf(before, inlaid)?.items ?? [], false, limits);
      strip.forEach((cell) => cell.target?.kind === object.kind && (cell.text = `#${cell.target.number}`));
      const own = this.folded(fields.filter((it) => it !== neighbours).map((it) => it.cell), id, limits.locals);
      const label = { ...neighbours.cell, text: inlaid.shape.name, target: undefined, fold: `pin ${inlaid.id}` };
      return { ...figure, rows: [...own, label, ...rows], strip, inlaid, role: "tree" };
    }
    // A tree's children hang below it. So does a whole list, and what a node holds, which leaves the way to the next one free.
    const isTree = links.length > 1 && links.length <= 4;
    const hangs = (/** @type {Cell} */ { target, port }) => target && (links.length ? !port?.isLink && !port?.isWeak : traits[target.kind].isListNode);
    const below = isTree ? links : fields.filter((it) => !shape.isLibrary && hangs(it.cell)).slice(0, 3);
    const rows = this.folded(fields.filter((it) => !below.includes(it)).map((it) => it.cell), id, limits.locals);
    if (text !== undefined && !isOpen) rows.push(this.cell(object, "", text, builderText(before, object)));
    if (!contents || isOpen) return { ...figure, rows, strip: below.map((it) => it.cell), role: isTree ? "tree" : undefined };
    const items = this.sequence(object, contents, contentsOf(before, object)?.items ?? [], false, limits);
    return { ...figure, ...items, rows: [...rows, ...items.rows ?? []], note: word("size", contents.size) };
  }

  /**
   * Whether a field of this shape lists other objects of its kind, as in a graph or in a tree with any number of children.
   * @type {(kind: number, cell: number) => boolean}
   */
  holdsPeers(kind, cell) {
    const holds = (/** @type {Entity} */ object) => object.kind === kind
      && listOf(this.now, this.now.target(object, cell))?.items.some(([it]) => typeof it === "object" && it.kind === kind);
    return this.peerFields[`${kind} ${cell}`] ??= this.counted.slice(0, 100).some(holds);
  }

  /** @type {(object: Entity, contents: Contents, old: Value[][], isTall: boolean, limits: (typeof LIMITS)[0], columns?: number[]) => Partial<Figure>} */
  sequence(object, { sort, size, items }, old, isTall, limits, columns) {
    const fold = `items #${object.id}`;
    const byKey = new Map(sort === "list" ? [] : old.map((item) => [item[0], item.at(-1)]));
    /** @type {(index: number) => Value | undefined} */
    const oldAt = (index) => (sort === "list" ? old[index]?.[0] : byKey.get(items[index][0]));
    const targets = items.flatMap((item) => item.filter((it) => typeof it === "object" && this.isCounted(it)));
    const isGrid = targets.length > 0 && targets.slice(0, 32).every((it) => typeof it === "object" && isSequence(it));
    const isUpright = sort === "map" || isTall || isGrid || targets.length > 5 || (targets.length > 0 && view.opened.has(fold));
    const indices = range(items.length);
    const changed = object.born > this.before.step ? [] : indices.filter((index) => items[index].at(-1) !== oldAt(index));
    const used = indices.filter((index) => items[index][0] !== "null" && (items[index][0] !== "0" || !object.shape.element));
    let limit = isUpright ? limits.entries : targets.length ? 10 : columns ? 16 : 2 * limits.entries;
    // Spare room is not worth the space.
    if (items.length > limit && !columns && !view.opened.has(fold)) limit = Math.min(limit, used.length + changed.length + 1);
    /** @type {Cell[]} */
    const cells = choose(items.length, fold, limit, columns ?? [...changed.slice(0, 4), ...used.slice(0, limit)]).map((part) => {
      if (typeof part !== "number") {
        const [first, rest] = [items[part[0]][0], items.slice(part[0], part[0] + part[1])];
        const isSame = sort === "list" && typeof first === "string" && rest.every(([it]) => it === first) && !view.isConcealed;
        return { name: sort === "list" ? `${part[0]}–${part[0] + part[1] - 1}` : "", text: isSame ? `${first} ×${part[1]}` : word("more", part[1]), fold };
      }
      const [key, value = key] = items[part];
      const cell = this.cell(object, sort === "list" ? String(part) : "", value, oldAt(part));
      if (cell.target && !isUpright && object.shape.name === `${cell.target.shape.name}[]`) cell.text = `#${cell.target.number}`;
      if (cell.target && isTall) this.insides.add(cell.target);
      return sort === "map" ? { ...cell, key: { ...this.cell(object, "", key, byKey.has(key) ? key : undefined), port: { side: "left" } } } : cell;
    });
    if (size > items.length) cells.push({ name: "", text: word("notRecorded", size - items.length), classes: "absent" });
    return { role: "collection", [isUpright ? "rows" : "strip"]: cells };
  }

  /** @type {(grid: Figure, limits: (typeof LIMITS)[0]) => [Entity, Figure][]} Rows that hold no references line up. */
  gridRows(grid, limits) {
    const rows = grid.role === "collection" ? (grid.rows ?? []).flatMap((cell) => (cell.key ? [] : cell.target ?? [])) : [];
    const [items, old] = [this.now, this.before].map((state) => rows.map((row) => listOf(state, row)?.items));
    if (rows.some((row) => !isSequence(row) || view.opened.has(`inside #${row.id}`))) return [];
    if (!items.every((row) => row && row.every(([it]) => typeof it === "string" || !this.isCounted(it)))) return [];
    const changed = items.flatMap((row, at) => (row || []).flatMap(([it], column) => (it === (old[at] || [])[column]?.[0] ? [] : [column])));
    const columns = rows.some((row) => row.born > this.before.step) ? [] : changed.slice(0, 2);
    const figures = rows.map((row, at) => {
      const own = items[at] || [];
      const cells = this.sequence(row, { sort: "list", size: row.shape.element ? row.length : own.length, items: own }, old[at] || [], false, limits, columns);
      const classes = `box object row${at ? "" : " first"}${this.isGarbage(row) ? " garbage" : ""}`;
      return /** @type {Figure} */ ({ ...cells, id: `#${row.id}`, area: "heap", classes, title: nameOf(this.now, row), age: row.id, role: "gridRow" });
    });
    const cellWidth = widestCell(figures.flatMap(cellsOf));
    return figures.map((figure, at) => [rows[at], { ...figure, cellWidth }]);
  }
}

const traits = run.shapes.map((shape) => ({
  isNode: shape.isLibrary && /\$\w*(Node|Entry|TreeBin)$/.test(shape.name),
  isClosed: !shape.element && !/^java\.(lang\.(Object|Record|Enum|String.*)|util\.\w*(List|Map|Set|Deque|Queue|Stack))$/.test(shape.libraryClasses[0]),
  isListNode: !shape.isLibrary && shape.fields.filter((field) => field.isLink && !BACKWARD.test(field.name)).length === 1,
  leadsInside: shape.fields.map((field) => field.isLibrary && (!PAYLOAD.test(field.name) || /^java\.lang\.StringBu/.test(shape.libraryClasses[0]))),
}));

/** @type {(field: {name: string, cell: Cell}, exception: Entity) => boolean} One without a cause holds itself. */
function isCause({ name, cell }, exception) {
  return name === "cause" && Boolean(cell.target) && cell.target !== exception;
}

/** @type {(figure: Figure) => Cell[]} */
function cellsOf({ rows = [], strip = [] }) {
  return [...rows, ...strip].flatMap((cell) => (cell.key ? [cell.key, cell] : [cell]));
}

/** @param {Cell[]} cells In characters. */
function widestCell(cells) {
  return Math.max(2, ...cells.map((cell) => (cell.fold || cell.classes === "absent" ? 0 : Math.min(cell.text.length, 24))));
}
