// Which objects the program holds at a step, and which are garbage.

const UNREACHED = 0;
/** A variable leads to it, through fields and elements that the picture shows. */
const HELD = 1;
/** Only something that is not shown does: an operand, a variable of the compiler's, or the library's insides. */
const HELD_UNSEEN = 2;
/** A static field of the compiler's does, such as an enum's `$VALUES`. */
const HELD_BY_COMPILER = 3;

/** The objects of the library's whose references are all recorded, or that hold none of the program's. */
const SEE_THROUGH = /^java\.(lang\.(Object|Record|Enum|String.*)|util\.\w*(List|Map|Set|Deque|Queue|Stack))$/;
const HOLDS_NOTHING = /^java\.(util\.(Scanner|Random)|io\.PrintStream)$/;
const isOpaque = run.shapes.map((shape) => !shape.element && !SEE_THROUGH.test(shape.libraryClasses[0]));

/** @type {Entity[]} The objects that are worth showing even if no variable leads to them. */
let notableObjects = [];

function findNotableObjects() {
  const isUsers = run.shapes.map((shape) => !shape.isLibrary && !shape.element && !isDependency(shape.key));
  notableObjects = records.filter((it) => it.sort === "o" && (it.isNamed || isUsers[it.kind]));
}

/** @type {(state: State, record: Entity, visit: (target: Entity) => void) => void} */
function forEachReference(state, record, visit) {
  if (record.sort === "o" && (record.shape.element ?? "object") !== "object") return;
  for (let address = record.base; address < record.base + record.size; address++) {
    const value = state.memory[address];
    if (value < 0 && records[-value].sort === "o") visit(records[-value]);
  }
}

/** @type {(state: State, object: Entity, visit: (target: Entity) => void) => void} Those that its box shows. */
function forEachOutwardReference(state, object, visit) {
  if (object.shape.element) return forEachReference(state, object, visit);
  for (const index of outwardFields[object.kind]) {
    const target = state.target(object, FIELDS + index);
    if (target && target !== object) visit(target);
  }
  const contents = contentsOf(state, object);
  for (let index = 0; contents && index < contents.count; index++) {
    const { key, value } = contents.at(index);
    if (typeof key === "object") visit(key);
    if (typeof value === "object") visit(value);
  }
}

class Reachability {
  /**
   * @param {State} state
   * @param {Entity[]} roots What the variables that are shown refer to.
   * @param {Entity[]} holders The frames and threads.
   * @param {Entity[]} classes The records of static fields.
   */
  constructor(state, roots, holders, classes) {
    this.state = state;
    this.marks = new Uint8Array(records.length);
    this.isShared = new Uint8Array(records.length);
    /** For each object, the one before it on a shortest path from a variable. */
    this.parents = new Int32Array(records.length);
    /** @type {Entity[]} The objects with a box of their own that a variable leads to, nearest first. */
    this.held = [];
    this.markHeld(roots);
    const withInsides = this.held.filter((object) => hasInsides[object.kind]);
    this.markFrom([...holders, ...withInsides], HELD_UNSEEN);
    this.markFrom(classes, HELD_BY_COMPILER);
    this.seesAll = !this.held.some((it) => isOpaque[it.kind] && !HOLDS_NOTHING.test(it.shape.name));

    /** @type {Entity[]} The program's objects that are alive though no variable leads to them. */
    this.unnamed = [];
    /** @type {Entity[]} The latest to be let go first. */
    this.garbage = [];
    this.sortOutTheRest();
  }

  /** @param {Entity[]} roots */
  markHeld(roots) {
    let parent = 0;
    /** @param {Entity} object */
    const add = (object) => {
      if (this.marks[object.id]) this.isShared[object.id] = 1;
      if (this.marks[object.id] || isDrawnAsValue(object)) return;
      this.marks[object.id] = HELD;
      this.parents[object.id] = parent;
      this.held.push(object);
    };
    roots.forEach(add);
    for (const object of this.held) {
      parent = object.id;
      forEachOutwardReference(this.state, object, add);
    }
  }

  /** @type {(holders: Entity[], mark: number) => void} */
  markFrom(holders, mark) {
    const queue = [...holders];
    let parent = 0;
    /** @param {Entity} object */
    const add = (object) => {
      if (this.marks[object.id]) return;
      this.marks[object.id] = mark;
      this.parents[object.id] = parent;
      queue.push(object);
    };
    for (const holder of queue) {
      parent = holder.sort === "o" ? holder.id : 0;
      forEachReference(this.state, holder, add);
    }
  }

  sortOutTheRest() {
    const { step } = this.state;
    for (const object of notableObjects) {
      if (object.born > step) break;
      const mark = this.marks[object.id];
      if (mark === HELD || mark === HELD_BY_COMPILER || object.freed <= step || isDrawnAsValue(object)) continue;
      if (this.isGarbage(object)) this.garbage.push(object);
      else if (!object.shape.isLibrary) this.unnamed.push(object);
    }
    this.garbage.sort((one, other) => other.alive - one.alive);
  }

  /** The garbage, and the garbage that it holds. */
  allGarbage() {
    const all = new Set(this.garbage);
    for (const object of all) {
      forEachOutwardReference(this.state, object, (target) => {
        if (boxedIn(target) && this.isGarbage(target)) all.add(target);
      });
    }
    return all;
  }

  /** @param {Entity} object */
  isHeld(object) {
    return this.marks[object.id] === HELD;
  }

  /**
   * Only what the VM's own search has found unreachable counts. If that search was put off, the object's last use tells
   * when it was let go, unless one of the library's objects might have held it unseen.
   * @param {Entity} object
   */
  isGarbage(object) {
    const { step } = this.state;
    if (this.marks[object.id] !== UNREACHED) return false;
    if (step >= object.lost) return true;
    const isPastLastUse = object.lost < Infinity && step > object.alive && step <= timeline.stop;
    return isPastLastUse && this.seesAll && !isOpaque[object.kind];
  }

  /** @param {Entity} object The object whose box shows it: itself, or the collection of whose insides it is. */
  shownAs(object) {
    let shown = object;
    while (shown.id && !this.isHeld(shown)) shown = records[this.parents[shown.id]];
    return shown.id ? shown : undefined;
  }

  /** @type {(object: Entity, longest: number) => Entity[]} It ends with the object, and starts at a variable if it can. */
  pathTo(object, longest) {
    const path = [];
    for (let id = object.id; id && path.length < longest; id = this.parents[id]) path.unshift(records[id]);
    return path;
  }
}
