// Asks what the next step will do. While a question is open, the page shows the step before, as it always does. The
// question only says where to look: it has no value, no size and no line, so there is nothing that could give it away.

/**
 * @typedef {object} Question
 * @property {number} answer The step that answers it.
 * @property {Set<number>} addresses The cells that are about to be stored into, whether or not that changes them.
 * @property {{frame: Entity, variable: Variable}[]} variables The local variables among them, which may be new.
 * @property {Set<Entity>} objects Those that are handed to the library, whether or not it changes them, and the arrays
 *   that are stored into. A mark on an element would tell that the index is within bounds.
 * @property {boolean} asksOutput
 */

/** Of a long way between two stops, only the start is marked. */
const MOST_EXAMINED_STEPS = 2000;
/** These leave nothing to predict, and nor does calling a method of the program's that is known in advance. */
const UNEVENTFUL = /^(nop|return|goto.*|pop2?|dup.*|new|[ilfda](load|const).*|.ipush|ldc.*|invokespecial)$/;
const ARRAY_STORE = /^.astore$/;

/** @type {(from: number, answer: number, spare: State) => Question | undefined} */
function makeQuestion(from, answer, spare) {
  /** @type {Question} */
  const question = { answer, addresses: new Set(), variables: [], objects: new Set(), asksOutput: false };
  const last = Math.min(answer, from + MOST_EXAMINED_STEPS);
  const steps = range(last - from, from).filter((step) => instructionAt(step));
  // Marks on what follows a condition would tell which way it goes.
  const isBranch = (/** @type {number} */ step) => /^if|switch$/.test(instructionAt(step)?.op ?? "");
  const end = steps.find(isBranch) ?? last;
  for (const step of steps) if (step < end) markInstruction(question, step, spare);
  markStores(question, from, end);
  // An exception must not show in the marks that are missing.
  const failing = timeline.notes.get(end)?.kind === "throw" ? steps.at(-1) : undefined;
  if (failing !== undefined && view.stepSize !== BY_INSTRUCTION) {
    spare.visit(failing, (state) => markRestOfLine(question, state));
  }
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
  if (ARRAY_STORE.test(instruction.op)) {
    const array = spare.visit(step, (state) => boxedIn(state.operand(frame, 2)));
    if (array) question.objects.add(array);
  }
  const entersProgram = frameAt(step + 1)?.depth > frame.depth;
  if (!instruction.isCall || entersProgram || instruction.op === "invokedynamic") return;
  const operands = instruction.parameters + Number(instruction.op !== "invokestatic");
  const handed = spare.visit(step, (state) =>
    range(operands).flatMap((fromTop) => boxedIn(state.operand(frame, fromTop)) ?? []),
  );
  markHanded(question, handed);
}

/** @type {(question: Question, handed: Entity[]) => void} */
function markHanded(question, handed) {
  if (handed.some((object) => isA(object, "io.PrintStream"))) question.asksOutput = true;
  else for (const object of handed) question.objects.add(object);
}

/** @type {(question: Question, first: number, end: number) => void} The fields that are stored into. */
function markStores(question, first, end) {
  // A store that is told as an event has its mark at the next instruction.
  let last = end;
  while (timeline.isNote[last] && last + 1 < timeline.length) last++;
  for (let write = timeline.ends[first]; write < timeline.ends[last]; write++) {
    if (!isStoreMark(write)) continue;
    const record = recordAt(writes.cells[write]);
    if (record.sort === "o" && record.shape.element) continue;
    const { step } = describeWrite(write);
    if (step >= first && step < end) question.addresses.add(writes.cells[write]);
  }
}

/** @type {(question: Question, state: State) => void} What the line would have done, had this step not thrown. */
function markRestOfLine(question, state) {
  const frame = frameAt(state.step);
  const { at } = frame.method;
  const failing = at[timeline.pcs[state.step]];
  // A statement starts with an empty operand stack, so what it stores into or calls lies at the bottom.
  const target = boxedIn(state.value(frame, frame.firstOperand));
  for (let instruction = failing; instruction?.line === failing.line; instruction = at[instruction.next]) {
    const { op } = instruction;
    if (instruction.isHandler || instruction.isReturn || /^(goto|if|athrow)|switch$/.test(op)) break;
    if (instruction.storedSlot >= 0) markLocal(question, frame, instruction);
    if (op === "putstatic") markField(question, staticsNamedBy(instruction), instruction);
    if (op === "putfield") markField(question, target, instruction);
    if (ARRAY_STORE.test(op) && target?.shape.element) question.objects.add(target);
    if (instruction.isCall && target?.shape.isLibrary && !target.shape.element) markHanded(question, [target]);
  }
}

/** @param {Instruction} store Its text is like `putstatic Main.total`. */
function staticsNamedBy(store) {
  const [, field] = store.text.split(" ");
  const owner = field.slice(0, field.lastIndexOf("."));
  return [...statics.values()].findLast(({ shape }) => shape.name === owner || shape.name.endsWith(`.${owner}`));
}

/** @type {(question: Question, record: Entity | undefined, store: Instruction) => void} */
function markField(question, record, store) {
  const name = store.text.split(" ")[1].split(".").at(-1);
  const index = record?.shape.fields.findLastIndex((field) => field.name === name) ?? -1;
  if (record && index >= 0) question.addresses.add(record.base + FIELDS + index);
}
