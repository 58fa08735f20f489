// What only a pass over the whole run can tell: which stores lose an update, and when each line of input is used.

/** @typedef {{place: string, step: number}} Read */
/** @typedef {{read: number, stores: number[]}} LostUpdate The step of the stale read, and those of the stores since. */

/** @type {Map<number, LostUpdate>} By the step of the store. */
const lostUpdates = new Map();

/**
 * An update is lost when a thread stores a value made from an earlier read of the same place, and another thread has
 * stored there in between. So each cell of a frame is marked with the reads that its value was made from.
 * @param {State} state
 */
function findLostUpdates(state) {
  if (threads.filter((thread) => thread.isNamed).length < 2) return;
  /** @type {Map<number, Read[]>} By the cell's place in memory. */
  const origins = new Map();
  /** @type {Map<string, number[]>} */
  const stores = new Map();
  /** @type {Map<number, (frame: Entity, top: number) => void>} What each thread's last instruction has left to mark. */
  const pending = new Map();
  /** @type {(cell: number, reads: Read[] | undefined) => unknown} */
  const mark = (cell, reads) => (reads?.length ? origins.set(cell, reads.slice(0, 4)) : origins.delete(cell));
  for (let step = 0; step < timeline.length; step++) {
    const [instruction, frame, thread] = [instructionAt(step), records[timeline.frames[step]], timeline.threads[step]];
    if (!instruction) continue;
    const { memory } = state.seek(step);
    let top = frame.base + LOCALS + frame.body.locals - 1;
    while (top + 1 < frame.base + frame.size && memory[top + 1]) top++;
    pending.get(thread)?.(frame, top);
    const [{ op, text }, taken] = [instruction, origins.get(top)];
    /** @type {(holder: number) => string} */
    const placeOf = (holder) => op.endsWith("static") ? text.slice(10)
      : op.endsWith("field") ? `${memory[holder]} ${text.split(".").at(-1)}` : `${memory[holder - 1]} ${numberAt(memory[holder])}`;
    const local = () => frame.base + LOCALS + Number(text.match(/\d+/)?.[0]);
    /** @type {Read[] | undefined} What the next top of the stack is made from. */
    let result;
    switch (roleOf(op)) {
      case "read": result = [{ place: placeOf(top), step }]; break;
      case "load": result = origins.get(local()); break;
      case "unary": result = taken; break;
      case "binary": result = [...origins.get(top - 1) ?? [], ...taken ?? []]; break;
      case "store": mark(local(), taken); pending.delete(thread); continue;
      case "write": {
        const place = placeOf(top - 1);
        const earlier = stores.get(place) ?? [];
        const read = taken?.findLast((it) => it.place === place)?.step ?? Infinity;
        const since = earlier.slice(countWhile(earlier.length, (index) => earlier[index] < read));
        if (since.length && since.every((other) => timeline.threads[other] !== thread)) {
          lostUpdates.set(step, { read, stores: since });
          timeline.grains[step] = 0;
        }
        stores.set(place, earlier).get(place)?.push(step);
        pending.delete(thread);
        continue;
      }
      case "call": {
        // Only a method of the program's passes marks on. It has the last argument in its last parameter.
        pending.set(thread, (next, newTop) => {
          const last = range(next.body.locals).findLast((slot) => memory[next.base + LOCALS + slot]);
          if (next === frame) mark(newTop, undefined);
          else if (last !== undefined && text.includes(`.${next.body.name.split(".").at(-1)}(`)) mark(next.base + LOCALS + last, taken);
        });
        continue;
      }
    }
    if (op.startsWith("dup") && op !== "dup" && op !== "dup2") range(4).forEach((depth) => origins.delete(top - depth));
    pending.set(thread, (_, newTop) => mark(newTop, result));
  }
}

/** @type {Map<string, string | undefined>} */
const roles = new Map();

/** @param {string} op */
function roleOf(op) {
  const patterns = {
    read: /^get|^[ilfdbcs]aload/,
    write: /^put|^[ilfdbcs]astore/,
    load: /^[ilfd]load/,
    store: /^[ilfda]store/,
    unary: /^[ilfd](2|neg|return)/,
    binary: /^[ilfd](add|sub|mul|div|rem|sh|ush|and|or|xor)/,
    call: /^invoke/,
  };
  if (!roles.has(op)) roles.set(op, Object.entries(patterns).find(([, pattern]) => pattern.test(op))?.[0]);
  return roles.get(op);
}
