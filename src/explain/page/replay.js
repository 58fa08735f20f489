// Reads the log that log.rs describes, and rebuilds the machine at any step.
//
// The cells of all records lie in one array. Each write keeps the value that it replaces, so it can be undone. A value is
// 0 until it is written, a record's number negated, or the place of its text in the log.

/** @typedef {Entity | string} Value A reference, or anything else as it is shown. */

/** The cells of a thread, and the first ones of a frame. The first cell of an object is its lock. */
const [TOP_FRAME, STATE, AWAITED, THREAD_OBJECT, THROWN] = range(5);
const [CALLER, PC, LOCALS] = range(3);

/** @type {Record<string, string | undefined>} */
const ZEROS = { boolean: "false", char: "'\\u0000'", float: "0.0", double: "0.0", object: "null" };

const bodies = run.bodies.map((body) => {
  const handlers = new Map(body.handlers);
  const instructions = body.code.map(([pc, text, line, constant, parameters]) => {
    const op = text.split(" ", 1)[0];
    const [isReturn, isConstant] = [op.endsWith("return"), op.startsWith("ldc") || op === "invokedynamic"];
    return { pc, text, op, line, constant, parameters, isReturn, isConstant, isHandler: handlers.has(pc) };
  });
  /** @type {typeof instructions} */
  const at = [];
  instructions.forEach((instruction) => (at[instruction.pc] = instruction));
  return { ...body, at };
});

/** @typedef {(typeof bodies)[number]["at"][number]} Instruction */

/** A record: a thread (`t`), a frame (`f`), an object (`o`) or a class's static fields (`s`). */
class Entity {
  /** @param {string} sort @param {number[]} numbers */
  constructor(sort, [kind, size, number, length]) {
    const last = records.at(-1);
    this.id = records.length;
    this.sort = sort;
    this.kind = kind;
    /** @type {number} */
    this.base = last ? last.base + last.size : 0;
    this.size = sort === "f" ? LOCALS + this.body.locals + this.body.operands : size;
    this.number = number;
    this.length = length;
    this.born = timeline.length;
    this.freed = Infinity;
    /** The step that proved it unreachable, and the last one before that at which it is known to have been reachable. */
    this.lost = Infinity;
    this.alive = 0;
    /** A variable of the program's has held it; of a thread, that it has run the program's code. */
    this.isNamed = false;
    /** Of a frame, while the log is read: its line, and the pc at which it came to that line and now is. */
    this.line = -1;
    this.entered = 0;
    this.pc = 0;
  }

  get shape() {
    return run.shapes[this.kind];
  }

  get body() {
    return bodies[run.methods[this.kind].body];
  }
}

/** @type {Entity[]} */
const records = [];
/** @type {Entity[]} */
const threads = [];
/** @type {Map<number, Entity>} By the key of the class. */
const statics = new Map();
/** @type {{step: number, stream: string, text: string}[]} */
let output = [];
const writes = { cells: new Int32Array(), values: new Int32Array(), replaced: new Int32Array(), count: 0 };
let logBytes = new Uint8Array();
const decoder = new TextDecoder();

const timeline = {
  length: 0,
  /** For each step: how many writes come before it, the largest grain that skips it, and where it is. */
  ends: new Int32Array(run.steps),
  grains: new Uint8Array(run.steps),
  threads: new Int32Array(run.steps),
  frames: new Int32Array(run.steps),
  pcs: new Uint16Array(run.steps),
  lags: new Uint8Array(run.steps),
  /** @type {Map<number, Note>} */
  notes: new Map(),
  /** The step at which stepping stopped. */
  stop: Infinity,
};

/** @param {number} start */
function textAt(start) {
  return decoder.decode(logBytes.subarray(start, logBytes.indexOf(10, start)));
}

/** @param {number} start */
function numberAt(start) {
  let number = 0;
  for (let at = start; logBytes[at] >= 48 && logBytes[at] <= 57; at++) number = number * 10 + logBytes[at] - 48;
  return number;
}

/** @param {number} start */
function numbersAt(start) {
  const numbers = [];
  for (let at = start; logBytes[at] !== 10; at++) if (at === start || logBytes[at - 1] === 32) numbers.push(numberAt(at));
  return numbers;
}

async function readLog() {
  const text = atob(run.log);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  logBytes = new Uint8Array(await new Response(stream).arrayBuffer());
  [writes.cells, writes.values, writes.replaced] = range(3).map(() => new Int32Array(logBytes.length / 3));
  records.push(new Entity("", [0, 0, 0, 0]));
  readLines(logBytes);
}

/** @param {Uint8Array} bytes */
function readLines(bytes) {
  let [memory, record, thread, lag, putOff] = [new Int32Array(1024), records[0], records[0], 0, Infinity];
  const counts = run.shapes.map(() => 0);
  /** @type {(lost: Entity) => void} */
  const lose = (lost) => {
    if (lost.lost === Infinity) [lost.lost, lost.alive] = [timeline.length, Math.max(lost.alive, Math.min(putOff - 1, timeline.length))];
  };
  for (let at = 0; at < bytes.length; at++) {
    const step = timeline.length;
    if (bytes[at] >= 48 && bytes[at] <= 57) {
      const cell = numberAt(at);
      while (bytes[at++] !== 32);
      const value = bytes[at] === 42 ? -numberAt(at + 1) : bytes[at] === 10 ? 0 : at;
      if (value < 0) {
        const target = records[-value];
        target.alive = step;
        target.lost = Infinity;
        target.isNamed ||= record.sort === "f" ? cell < LOCALS + record.body.locals : record.sort === "s";
      }
      writes.cells[writes.count] = record.base + cell;
      writes.replaced[writes.count] = memory[record.base + cell];
      writes.values[writes.count++] = memory[record.base + cell] = value;
    } else switch (String.fromCharCode(bytes[at])) {
      case "@": record = records[numberAt(at + 1)]; break;
      case "t": thread = records[numberAt(at + 1)]; break;
      case "l": lag = numberAt(at + 1); break;
      case "u": numbersAt(at + 1).forEach((id) => lose(records[id])); putOff = Infinity; break;
      case "=": break;
      case "p": putOff = step; break;
      case "f": lose(records[numberAt(at + 1)]); records[numberAt(at + 1)].freed = step; break;
      case ">": {
        const [stream, text] = JSON.parse(textAt(at + 1));
        if (stream !== "ahead") output.push({ step, stream, text: String(text).replaceAll("\r", "") });
        break;
      }
      case "+": {
        const added = new Entity(String.fromCharCode(bytes[at + 1]), numbersAt(at + 3));
        records.push(added);
        if (added.sort === "o") added.number ||= ++counts[added.kind];
        if (added.sort === "t") threads.push(added);
        if (added.sort === "s") statics.set(added.shape.key, added);
        if (added.base + added.size > memory.length) {
          const larger = new Int32Array(2 * (added.base + added.size));
          larger.set(memory);
          memory = larger;
        }
        break;
      }
      default: {
        const frame = records[-memory[thread.base + TOP_FRAME] || 0];
        const pc = frame.id ? numberAt(memory[frame.base + PC]) : 0;
        timeline.ends[step] = writes.count;
        timeline.threads[step] = thread.id;
        timeline.frames[step] = frame.id;
        timeline.pcs[step] = pc;
        timeline.lags[step] = lag;
        thread.isNamed ||= frame.id > 0;
        timeline.grains[step] = bytes[at] === 46 ? enterInstruction(frame, pc) : enterNote(JSON.parse(textAt(at + 1)));
        timeline.length++;
      }
    }
    while (bytes[at] !== 10) at++;
  }
}

/**
 * Returns the step's grain. A line step is a new line, a new turn of a loop within one line, a return or a catch.
 * @type {(frame: Entity, pc: number) => number}
 */
function enterInstruction(frame, pc) {
  const { line, constant, isReturn, isConstant, isHandler } = frame.body.at[pc];
  const isNewLine = line !== frame.line;
  const isNewTurn = pc <= frame.pc && pc >= frame.entered;
  if (isNewLine) frame.entered = pc;
  frame.line = line ?? -1;
  frame.pc = pc;
  // The VM has no event for these constants, which the first use resolves.
  const life = isConstant && lives.get(run.methods[frame.kind].key);
  if (life) life.resolved[constant ?? 0] ??= timeline.length + 1;
  return isNewLine || isNewTurn || isReturn || isHandler ? 1 : 2;
}

/** @param {Note} note */
function enterNote(note) {
  timeline.notes.set(timeline.length, note);
  if (note.kind === "stop") timeline.stop = timeline.length;
  return note.kind === "leave" ? 1 : 0;
}

/** @param {number} step */
function instructionAt(step) {
  return timeline.notes.has(step) ? undefined : records[timeline.frames[step]]?.body.at[timeline.pcs[step]];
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
    const [{ cells, values, replaced }, { memory }, end] = [writes, this, timeline.ends[step] ?? 0];
    for (let index = this.written; index < end; index++) memory[cells[index]] = values[index];
    for (let index = this.written - 1; index >= end; index--) memory[cells[index]] = replaced[index];
    if (step !== this.step && this.known.size) this.known.clear();
    [this.step, this.written] = [step, end];
    return this;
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
    if (value) return value < 0 ? records[-value] : textAt(value);
    const kind = cell > 0 && "os".includes(record.sort) && (record.shape.element ?? record.shape.fields[cell - 1]?.kind);
    return kind ? ZEROS[kind] ?? "0" : "";
  }

  /** @param {Entity} frame */
  instruction(frame) {
    return frame.body.at[numberAt(this.memory[frame.base + PC])];
  }

  /** @param {Entity} frame The cells of its operand stack, bottom first. */
  operands(frame) {
    const first = LOCALS + frame.body.locals;
    return range(countWhile(frame.body.operands, (index) => this.memory[frame.base + first + index] !== 0), first);
  }

  /** @type {(frame: Entity, fromTop: number) => Value} */
  operand(frame, fromTop) {
    return this.value(frame, this.operands(frame).at(-1 - fromTop) ?? 0);
  }

  /** @param {Entity} thread Its frames, outermost first. */
  frames(thread) {
    const frames = [];
    for (let frame = this.target(thread, TOP_FRAME); frame; frame = this.target(frame, CALLER)) frames.push(frame);
    return frames.reverse();
  }
}
