// Reads the log that log.rs describes, and rebuilds the machine at any step.
//
// The cells of all records lie in one array. Each write keeps the value that it replaces, so it can be undone. A value is
// 0 until it is written, a record's number negated, or the place of its text in the log.

/** @typedef {Entity | string} Value A reference, or anything else as it is shown. */

// The cells of a thread, and the first ones of a frame and of an object.
const TOP_FRAME = 0;
const STATE = 1;
const AWAITED = 2;
const THREAD_OBJECT = 3;
const THROWN = 4;
const CALLER = 0;
const PC = 1;
const LOCALS = 2;
const LOCK = 0;
const FIELDS = 1;

const NEWLINE = 10;
const SPACE = 32;
const STAR = 42;
const ZERO = 48;

/** @type {Record<string, string | undefined>} */
const ZEROS = { boolean: "false", char: "'\\u0000'", float: "0.0", double: "0.0", object: "null" };

/** A record: a thread (`t`), a frame (`f`), an object (`o`) or a class's static fields (`s`). */
class Entity {
  /** @param {string} sort @param {number[]} numbers */
  constructor(sort, [kind, size, number, length]) {
    const last = records.at(-1);
    this.id = records.length;
    this.sort = sort;
    /** Its index among the run's methods or shapes. */
    this.kind = kind;
    /** @type {number} Where its cells start. */
    this.base = last ? last.base + last.size : 0;
    this.size = sort === "f" ? this.firstOperand + this.method.body.operands : size;
    this.number = number;
    this.length = length;
    this.born = timeline.length;
    this.freed = Infinity;
    /** The step that proved it unreachable, and the last one before that at which it is known to have been reachable. */
    this.lost = Infinity;
    this.alive = 0;
    /** A variable of the program's has held it; of a thread, that it has come to the program's code. */
    this.isNamed = false;
    /** Of a frame: how many are below it, itself included. */
    this.depth = 0;
    /** Of a frame, while the log is read: its line, the pc at which it came to that line, and its last pc. */
    this.line = -1;
    this.entered = 0;
    this.pc = 0;
  }

  get shape() {
    return run.shapes[this.kind];
  }

  get method() {
    return bodies[run.methods[this.kind].body];
  }

  get firstOperand() {
    return LOCALS + this.method.body.locals;
  }

  toJSON() {
    return this.id;
  }
}

/** @type {Entity[]} The first stands for none. */
const records = [];
/** @type {Entity[]} */
const threads = [];
/** @type {Map<number, Entity>} By the key of the class. */
const statics = new Map();
/** @type {{step: number, stream: string, text: string}[]} What was printed and read. A `gap` has a number of bytes. */
const output = [];
/** @type {{step: number, lines: number}[]} How much input waits in buffers. */
const readAhead = [];
/** @type {Map<number, number[]>[]} For each source, by line: the steps at which it began to run. */
const lineRuns = run.sources.map(() => new Map());
/** A store of the program's is also a write that replaces a value by itself. */
const writes = { cells: new Int32Array(), values: new Int32Array(), replaced: new Int32Array(), count: 0 };
let logBytes = new Uint8Array();
const decoder = new TextDecoder();

const timeline = {
  length: 0,
  /** For each step: how many writes come before it, the largest size of step that stops there, and where it is. */
  ends: new Int32Array(run.steps),
  sizes: new Uint8Array(run.steps),
  threads: new Int32Array(run.steps),
  frames: new Int32Array(run.steps),
  pcs: new Uint16Array(run.steps),
  lags: new Uint8Array(run.steps),
  isNote: new Uint8Array(run.steps),
  /** @type {Map<number, Note>} */
  notes: new Map(),
  /** The step at which stepping stopped. */
  stop: Infinity,
};

/** @param {number} start */
function textAt(start) {
  let text = "";
  for (let at = start; logBytes[at] !== NEWLINE; at++) {
    const isShortAscii = logBytes[at] < 128 && text.length < 16;
    if (!isShortAscii) return decoder.decode(logBytes.subarray(start, logBytes.indexOf(NEWLINE, at)));
    text += String.fromCharCode(logBytes[at]);
  }
  return text;
}

/** @param {number} byte */
function isDigit(byte) {
  return byte >= ZERO && byte <= ZERO + 9;
}

/** @param {number} start */
function numberAt(start) {
  let number = 0;
  for (let at = start; isDigit(logBytes[at]); at++) number = number * 10 + logBytes[at] - ZERO;
  return number;
}

/** @param {number} start */
function numbersAt(start) {
  const numbers = [];
  for (let at = start; logBytes[at] !== NEWLINE; at++) {
    if (at === start || logBytes[at - 1] === SPACE) numbers.push(numberAt(at));
  }
  return numbers;
}

async function readLog() {
  const text = atob(run.log);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  logBytes = new Uint8Array(await new Response(stream).arrayBuffer());
  // The line of a write has three bytes or more.
  const mostWrites = Math.floor(logBytes.length / 3);
  writes.cells = new Int32Array(mostWrites);
  writes.values = new Int32Array(mostWrites);
  writes.replaced = new Int32Array(mostWrites);
  records.push(new Entity("", [0, 0, 0, 0]));
  const reader = new LogReader();
  for (let at = 0; at < logBytes.length; at++) {
    reader.readLine(at);
    while (logBytes[at] !== NEWLINE) at++;
  }
}

/** Fills the tables above. */
class LogReader {
  memory = new Int32Array(1024);
  /** The record that the lines are about, and the thread that runs. */
  record = records[0];
  thread = records[0];
  lag = 0;
  /** The step since which the search for garbage has been put off. */
  putOff = Infinity;
  /** @type {Map<Entity, string | null | undefined>} The exception that each thread threw last. */
  thrown = new Map();

  /** @param {number} at */
  readLine(at) {
    if (isDigit(logBytes[at])) return this.readWrite(at);
    const rest = at + 1;
    switch (String.fromCharCode(logBytes[at])) {
      case "@":
        this.record = records[numberAt(rest)];
        break;
      case ".":
        this.addStep(undefined);
        break;
      case "=":
        this.write(numberAt(rest), this.memory[this.record.base + numberAt(rest)]);
        break;
      case "+":
        this.addRecord(new Entity(String.fromCharCode(logBytes[rest]), numbersAt(rest + 2)));
        break;
      case "!":
        this.addStep(JSON.parse(textAt(rest)));
        break;
      case "t":
        this.thread = records[numberAt(rest)];
        break;
      case "l":
        this.lag = numberAt(rest);
        break;
      case "u":
        for (const id of numbersAt(rest)) this.lose(records[id]);
        this.putOff = Infinity;
        break;
      case "p":
        this.putOff = timeline.length;
        break;
      case "f":
        this.lose(records[numberAt(rest)]);
        records[numberAt(rest)].freed = timeline.length;
        break;
      case ">":
        this.addOutput(JSON.parse(textAt(rest)));
    }
  }

  /** @param {number} at */
  readWrite(at) {
    const cell = numberAt(at);
    let start = at + 2;
    while (logBytes[start - 1] !== SPACE) start++;
    if (logBytes[start] === NEWLINE) return this.write(cell, 0);
    if (logBytes[start] !== STAR) return this.write(cell, start);
    const target = records[numberAt(start + 1)];
    this.noteReference(cell, target);
    this.write(cell, -target.id);
  }

  /** @type {(cell: number, value: number) => void} */
  write(cell, value) {
    const address = this.record.base + cell;
    writes.cells[writes.count] = address;
    writes.values[writes.count] = value;
    writes.replaced[writes.count] = this.memory[address];
    writes.count++;
    this.memory[address] = value;
  }

  /** @type {(cell: number, target: Entity) => void} */
  noteReference(cell, target) {
    const holder = this.record;
    target.alive = timeline.length;
    target.lost = Infinity;
    if (holder.sort === "t") {
      // It has a frame, or waits for one of the program's classes.
      holder.isNamed ||= target.sort !== "o";
    } else if (holder.sort === "s") {
      target.isNamed ||= !isDependency(holder.shape.key);
    } else if (holder.sort === "f" && cell === CALLER) {
      holder.depth = target.depth + 1;
    } else if (holder.sort === "f" && cell < holder.firstOperand && !isForeign[holder.kind]) {
      target.isNamed ||= !holder.method.isCompilersSlot(cell - LOCALS, numberAt(this.memory[holder.base + PC]));
    }
  }

  /** @param {Entity} record */
  addRecord(record) {
    records.push(record);
    if (record.sort === "f") record.depth = 1;
    if (record.sort === "t") threads.push(record);
    if (record.sort === "s") statics.set(record.shape.key, record);
    const end = record.base + record.size;
    if (end > this.memory.length) {
      const larger = new Int32Array(2 * end);
      larger.set(this.memory);
      this.memory = larger;
    }
  }

  /** @param {Entity} object */
  lose(object) {
    if (object.lost < Infinity) return;
    object.lost = timeline.length;
    object.alive = Math.max(object.alive, Math.min(this.putOff - 1, timeline.length));
  }

  /** @param {[stream: string, content: string | number]} entry */
  addOutput([stream, content]) {
    const step = timeline.length;
    if (stream === "ahead") readAhead.push({ step, lines: Number(content) });
    else output.push({ step, stream, text: String(content) });
  }

  /** @param {Note | undefined} note */
  addStep(note) {
    const step = timeline.length++;
    const frame = records[Math.abs(this.memory[this.thread.base + TOP_FRAME])];
    const pc = frame.id ? numberAt(this.memory[frame.base + PC]) : 0;
    timeline.ends[step] = writes.count;
    timeline.threads[step] = this.thread.id;
    timeline.frames[step] = frame.id;
    timeline.pcs[step] = pc;
    timeline.lags[step] = this.lag;
    timeline.sizes[step] = note ? this.addNote(step, frame, note) : this.addInstruction(step, frame, pc);
  }

  /**
   * Returns the size of the step. By line, it stops at a new line, a new turn of a loop in one line, a return or a catch.
   * @type {(step: number, frame: Entity, pc: number) => number}
   */
  addInstruction(step, frame, pc) {
    const { method } = frame;
    const { line, isReturn, isHandler, isFirstOfLine } = method.at[pc];
    const isNewLine = line !== frame.line;
    const isNewTurn = !isNewLine && pc <= frame.pc && pc >= frame.entered;
    if (isNewLine) frame.entered = pc;
    frame.line = line ?? -1;
    frame.pc = pc;
    if (isForeign[frame.kind]) return BY_INSTRUCTION;
    if (!isNewLine && !isNewTurn) return isReturn || isHandler ? BY_LINE : BY_INSTRUCTION;

    // A statement of several lines comes back to its first with its operands. That is no second run of the line.
    const hasOperands = method.body.operands > 0 && this.memory[frame.base + frame.firstOperand] !== 0;
    const isContinuation = hasOperands && !isFirstOfLine && !isHandler;
    if (method.body.source !== null && line && !isContinuation) addTo(lineRuns[method.body.source], line, step);
    return BY_LINE;
  }

  /** @type {(step: number, frame: Entity, note: Note) => number} Returns the size of the step. */
  addNote(step, frame, note) {
    timeline.isNote[step] = 1;
    timeline.notes.set(step, note);
    if (note.kind === "stop") timeline.stop = step;
    if (note.kind === "throw") this.thrown.set(this.thread, note.exception);
    if (note.kind !== "leave") return BY_EVENT;
    note.exception = this.thrown.get(this.thread);
    return isForeign[frame.kind] ? BY_INSTRUCTION : BY_LINE;
  }
}

/** @param {number} step */
function frameAt(step) {
  return records[timeline.frames[step]];
}

/** @param {number} step */
function threadAt(step) {
  return records[timeline.threads[step]];
}

/** @param {number} step */
function instructionAt(step) {
  return timeline.isNote[step] || !timeline.frames[step] ? undefined : frameAt(step).method.at[timeline.pcs[step]];
}

/** @param {number} write The first step that has it. */
function stepShowing(write) {
  return countWhile(timeline.length, (step) => timeline.ends[step] <= write);
}

/** @param {number} address */
function recordAt(address) {
  return records[countWhile(records.length, (id) => records[id].base <= address) - 1];
}

/** The machine at one step. */
class State {
  step = -1;
  written = 0;
  /** @type {Map<string, any>} */
  known = new Map();
  memory = new Int32Array(records[records.length - 1].base + records[records.length - 1].size);

  /** @param {number} step */
  seek(step) {
    const { cells, values, replaced } = writes;
    const { memory } = this;
    const end = timeline.ends[step] ?? 0;
    for (let index = this.written; index < end; index++) memory[cells[index]] = values[index];
    for (let index = this.written - 1; index >= end; index--) memory[cells[index]] = replaced[index];
    if (step !== this.step && this.known.size) this.known.clear();
    this.step = step;
    this.written = end;
    return this;
  }

  /** @type {<T>(step: number, look: (state: State) => T) => T} Looks at another step, and comes back. */
  visit(step, look) {
    const home = this.step;
    const seen = look(this.seek(step));
    this.seek(home);
    return seen;
  }

  /** @type {<T>(question: string, answer: () => T) => T} Works something out once for this step. */
  remember(question, answer) {
    if (!this.known.has(question)) this.known.set(question, answer());
    return this.known.get(question);
  }

  /** @type {(record: Entity, cell: number) => Entity | undefined} */
  target(record, cell) {
    const value = this.memory[record.base + cell];
    return value < 0 ? records[-value] : undefined;
  }

  /** @type {(record: Entity, cell: number) => Value} An empty cell gives no text. */
  value(record, cell) {
    const value = this.memory[record.base + cell];
    if (value < 0) return records[-value];
    if (value > 0) return textAt(value);
    const isField = cell >= FIELDS && (record.sort === "o" || record.sort === "s");
    const kind = isField && (record.shape.element ?? record.shape.fields[cell - FIELDS]?.kind);
    return kind ? (ZEROS[kind] ?? "0") : "";
  }

  /** @param {Entity} frame */
  instruction(frame) {
    return frame.method.at[numberAt(this.memory[frame.base + PC])];
  }

  /** @param {Entity} frame The cells of its operand stack, bottom first. */
  operands(frame) {
    const first = frame.firstOperand;
    const depth = countWhile(frame.method.body.operands, (index) => this.memory[frame.base + first + index] !== 0);
    return range(depth, first);
  }

  /** @type {(frame: Entity, fromTop: number) => Value} */
  operand(frame, fromTop) {
    const cell = this.operands(frame).at(-1 - fromTop);
    return cell === undefined ? "" : this.value(frame, cell);
  }

  /** @param {Entity} thread Its frames, outermost first. */
  frames(thread) {
    const frames = [];
    for (let frame = this.target(thread, TOP_FRAME); frame; frame = this.target(frame, CALLER)) frames.push(frame);
    return frames.reverse();
  }
}
