// Finds the stores that lose another thread's update.
//
// An update is lost when a thread stores a value made from an earlier read of the same place, and another thread has
// stored there in between. So each cell of a frame is marked with the reads that its value was made from.

/** @typedef {{place: string, step: number}} Read */
/** @typedef {{read: number, stores: number[]}} LostUpdate The step of the stale read, and those of the stores since. */

/** @type {Map<number, LostUpdate>} By the step of the store. */
const lostUpdates = new Map();

const MOST_READS_IN_A_VALUE = 4;

/** What an instruction does with the marks. Any other leaves an unmarked value. */
const ROLES = {
  read: /^get|^[ilfdbcs]aload/,
  write: /^put|^[ilfdbcs]astore/,
  load: /^[ilfd]load/,
  store: /^[ilfda]store/,
  unary: /^[ilfd](2|neg|return)/,
  binary: /^[ilfd](add|sub|mul|div|rem|sh|ush|and|or|xor)/,
  call: /^invoke/,
  shuffle: /^dup2?_/,
};

/** @param {State} state */
function findLostUpdates(state) {
  if (threads.filter((thread) => thread.isNamed).length < 2) return;
  const finder = new LostUpdateFinder(state);
  for (let step = 0; step < timeline.length; step++) {
    const instruction = instructionAt(step);
    if (instruction) finder.follow(step, instruction);
  }
}

class LostUpdateFinder {
  /** @type {Map<number, Read[]>} By the address of a frame's cell. */
  marks = new Map();
  /** @type {Map<string, number[]>} The steps that stored into each place. */
  stores = new Map();
  /** @type {Map<number, (frame: Entity, top: number) => void>} What each thread's last instruction has left to mark. */
  pending = new Map();
  /** @type {Map<string, string | undefined>} */
  roles = new Map();

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @type {(step: number, instruction: Instruction) => void} */
  follow(step, instruction) {
    const { memory } = this.state.seek(step);
    const frame = frameAt(step);
    const thread = timeline.threads[step];
    let top = frame.base + frame.firstOperand - 1;
    while (top + 1 < frame.base + frame.size && memory[top + 1]) top++;
    this.pending.get(thread)?.(frame, top);
    this.pending.delete(thread);

    const taken = this.marks.get(top);
    const local = () => frame.base + LOCALS + Number(instruction.text.match(/\d+/)?.[0]);
    /** @param {Read[] | undefined} reads */
    const push = (reads) => this.pending.set(thread, (_, newTop) => this.mark(newTop, reads));
    switch (this.roleOf(instruction.op)) {
      case "read":
        push([{ place: this.placeOf(instruction, top), step }]);
        break;
      case "load":
        push(this.marks.get(local()));
        break;
      case "unary":
        push(taken);
        break;
      case "binary":
        push([...(this.marks.get(top - 1) ?? []), ...(taken ?? [])]);
        break;
      case "store":
        this.mark(local(), taken);
        break;
      case "write":
        this.noteStore(step, this.placeOf(instruction, top - 1), taken);
        break;
      case "call":
        this.pending.set(thread, (next, newTop) => {
          if (next === frame) this.mark(newTop, undefined);
          else if (instruction.text.includes(`.${next.method.body.name}(`)) this.markLastParameter(next, taken);
        });
        break;
      case "shuffle":
        for (const depth of range(4)) this.marks.delete(top - depth);
        push(undefined);
        break;
      default:
        push(undefined);
    }
  }

  /** @param {string} op */
  roleOf(op) {
    if (!this.roles.has(op)) {
      const [role] = Object.entries(ROLES).find(([, pattern]) => pattern.test(op)) ?? [];
      this.roles.set(op, role);
    }
    return this.roles.get(op);
  }

  /** @type {(address: number, reads: Read[] | undefined) => void} */
  mark(address, reads) {
    if (reads?.length) this.marks.set(address, reads.slice(0, MOST_READS_IN_A_VALUE));
    else this.marks.delete(address);
  }

  /** @type {(frame: Entity, reads: Read[] | undefined) => void} */
  markLastParameter(frame, reads) {
    const locals = range(frame.method.body.locals, frame.base + LOCALS);
    const last = locals.findLast((address) => this.state.memory[address]);
    if (last !== undefined) this.mark(last, reads);
  }

  /** @type {(instruction: Instruction, operand: number) => string} The operand is the object, or the array's index. */
  placeOf({ op, text }, operand) {
    const { memory } = this.state;
    if (op.endsWith("static")) return text.slice(op.length);
    if (op.endsWith("field")) return `${memory[operand]} ${text.split(".").at(-1)}`;
    return `${memory[operand - 1]} ${numberAt(memory[operand])}`;
  }

  /** @type {(step: number, place: string, reads: Read[] | undefined) => void} */
  noteStore(step, place, reads) {
    const earlier = this.stores.get(place) ?? [];
    const read = reads?.findLast((it) => it.place === place)?.step ?? Infinity;
    const since = earlier.slice(countBelow(earlier, read));
    if (since.length && since.every((other) => timeline.threads[other] !== timeline.threads[step])) {
      lostUpdates.set(step, { read, stores: since });
      timeline.sizes[step] = BY_EVENT;
    }
    addTo(this.stores, place, step);
  }
}
