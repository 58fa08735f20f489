// Asks what the next step will do. While a question is open, the page shows the step before, as it always does. The
// question only says where to look: it has no value, no size and no line, so there is nothing that could give it away.

/**
 * @typedef {object} Question
 * @property {number} answer The step that answers it.
 * @property {Set<number>} addresses The cells that are about to be stored into, whether or not that changes them.
 * @property {{frame: Entity, variable: Variable}[]} variables The local variables among them, which may be new.
 * @property {Set<Entity>} objects Those that are handed to the library, whether or not it changes them.
 * @property {boolean} asksOutput
 */

/** Of a long way between two stops, only the end is marked. */
const MOST_EXAMINED_STEPS = 2000;
/** These leave nothing to predict, and nor does calling a method of the program's that is known in advance. */
const UNEVENTFUL = /^(nop|return|goto.*|pop2?|dup.*|new|[ilfda](load|const).*|.ipush|ldc.*|invokespecial)$/;

/** @type {(from: number, answer: number, spare: State) => Question | undefined} */
function makeQuestion(from, answer, spare) {
  /** @type {Question} */
  const question = { answer, addresses: new Set(), variables: [], objects: new Set(), asksOutput: false };
  const first = Math.max(from, answer - MOST_EXAMINED_STEPS);
  const steps = range(answer - first, first).filter((step) => instructionAt(step));
  // Marks on what follows a condition would tell which way it goes.
  const isBranch = (/** @type {number} */ step) => /^if|switch$/.test(instructionAt(step)?.op ?? "");
  const branch = view.stepSize === BY_LINE ? steps.find(isBranch) : undefined;
  const end = branch ?? answer;
  for (const step of steps) if (step < end) markInstruction(question, step, spare);
  markStores(question, first, end);
  // An exception must not show in the marks that are missing.
  if (timeline.notes.get(end)?.kind === "throw" && view.stepSize === BY_LINE) markRestOfLine(question, end);
  const next = output[countWhile(output.length, (index) => output[index].step <= from)];
  question.asksOutput ||= next?.step <= end;

  const returnsValue = instructionAt(answer)?.isReturn && instructionAt(answer)?.op !== "return";
  const isEventful = steps.some((step) => !UNEVENTFUL.test(instructionAt(step)?.op ?? ""));
  return isEventful || returnsValue || question.asksOutput || question.addresses.size ? question : undefined;
}

/** @type {(question: Question, frame: Entity, store: Instruction) => void} */
function markLocal(question, frame, store) {
  const variable = frame.method.variableStoredBy(store);
  const isMarked = question.variables.some((it) => it.frame === frame && it.variable === variable);
  if (variable && !isMarked) question.variables.push({ frame, variable });
  if (variable || !frame.method.hasVariables) question.addresses.add(frame.base + LOCALS + store.storedSlot);
}

/** @type {(question: Question, step: number, spare: State) => void} */
function markInstruction(question, step, spare) {
  const frame = frameAt(step);
  const instruction = /** @type {Instruction} */ (instructionAt(step));
  if (instruction.storedSlot >= 0) markLocal(question, frame, instruction);
  const entersProgram = frameAt(step + 1)?.depth > frame.depth;
  if (!instruction.isCall || entersProgram || instruction.op === "invokedynamic") return;
  const operands = instruction.parameters + Number(instruction.op !== "invokestatic");
  const handed = spare.visit(step, (state) =>
    range(operands).flatMap((fromTop) => boxedIn(state.operand(frame, fromTop)) ?? []),
  );
  if (handed.some((object) => isA(object, "io.PrintStream"))) question.asksOutput = true;
  else for (const object of handed) question.objects.add(object);
}

/** @type {(question: Question, first: number, end: number) => void} The fields and elements that are stored into. */
function markStores(question, first, end) {
  // A store that is told as an event has its mark at the next instruction.
  let last = end;
  while (timeline.isNote[last] && last + 1 < timeline.length) last++;
  for (let write = timeline.ends[first]; write < timeline.ends[last]; write++) {
    if (!isStoreMark(write)) continue;
    const { step } = describeWrite(write);
    if (step >= first && step < end) question.addresses.add(writes.cells[write]);
  }
}

/** @type {(question: Question, step: number) => void} */
function markRestOfLine(question, step) {
  const frame = frameAt(step);
  const { at } = frame.method;
  const { line } = at[timeline.pcs[step]];
  for (let instruction = at[timeline.pcs[step]]; instruction?.line === line; instruction = at[instruction.next]) {
    if (instruction.isHandler || instruction.isReturn || /^(goto|if|athrow)/.test(instruction.op)) break;
    if (instruction.storedSlot >= 0) markLocal(question, frame, instruction);
  }
}
