// What is said about a step. The narration's sentences come with the run; those about instructions are made here.

/** @typedef {{method: Method, instruction: Instruction, key: number}} Site An instruction, and the key of its class. */

/** A sentence that is longer than this is cut to half of it, until the reader asks for the rest. */
const LONGEST_SENTENCE = 400;

/** @type {(step: number) => Site | undefined} */
function siteAt(step) {
  const frame = frameAt(step);
  /** @type {Note["at"]} */
  let at = timeline.isNote[step] ? timeline.notes.get(step)?.at : undefined;
  if (at === undefined && frame?.id) at = [frame.kind, timeline.pcs[step]];
  if (!at) return undefined;
  const [index, pc] = at;
  const { key, body } = run.methods[index];
  return { key, method: bodies[body], instruction: bodies[body].at[pc] };
}

/** @param {Site | undefined} site */
function siteName(site) {
  if (!site) return "";
  const { method, instruction } = site;
  return method.body.file && instruction.line ? `${method.body.file}:${instruction.line}` : methodName(method);
}

/** @type {(tone: string, label: string, subject: string, ...text: string[]) => Caption} */
function makeCaption(tone, label, subject, ...text) {
  return { tone, label: word(label), subject, text };
}

/** @type {(now: State, note: Note) => Caption[]} */
function noteCaptions(now, { kind, captions = [], exception }) {
  const { step } = now;
  const subject = siteName(siteAt(step));
  if (captions.length) {
    return exception ? [makeCaption("failed", "uncaught", subject, exception), ...captions] : captions;
  }
  switch (kind) {
    case "collection":
      return [makeCaption("memory", "gc", subject, word("collected"))];
    case "throw":
      return [makeCaption("failed", "throw", subject, exception ?? "")];
    case "leave": {
      const text = word("leaves", methodName(frameAt(step).method), describe(now, now.value(threadAt(step), THROWN)));
      // The throw itself may lie in code that is not stepped through.
      const isFirstSight = timeline.sizes[step] > BY_EVENT && throws[countBelow(throws, step)] === step;
      return [makeCaption("failed", "leave", subject, ...(isFirstSight && exception ? [exception, text] : [text]))];
    }
    default:
      return [makeCaption("warning", "stop", subject, word("stopsHere", step), word("afterStop"))];
  }
}

/** @type {(now: State, before: State, site: Site) => Caption} */
function instructionCaption(now, before, site) {
  const { method, instruction } = site;
  const frame = frameAt(now.step);
  const subject = siteName(site);
  const lost = lostUpdates.get(now.step);
  if (lost) return makeCaption("warning", "warning", "", ...lostUpdateText(now, before, lost));
  if (instruction.isHandler) {
    const catchesAll = method.body.handlers.some(([pc, isAny]) => pc === instruction.pc && isAny);
    const exception = describe(now, now.operand(frame, 0));
    return makeCaption(
      "init",
      "catch",
      subject,
      word(catchesAll ? "cleansUp" : "catches", methodName(method), exception),
    );
  }
  if (instruction.op === "return") {
    return makeCaption("init", "return", subject, word("returnsVoid", methodName(method)));
  }
  if (instruction.isReturn) {
    const value = describe(now, asType(now.operand(frame, 0), method.returnType));
    return makeCaption("init", "return", subject, word("returnsValue", methodName(method), value));
  }
  const source =
    view.stepSize === BY_INSTRUCTION ? undefined : method.source?.lines[(instruction.line ?? 0) - 1]?.trim();
  return makeCaption("next", "next", subject, source ?? instruction.text);
}

/** @type {(now: State, before: State, site: Site) => string | undefined} A call is explained at both its ends. */
function dispatchAt(now, before, { method, instruction }) {
  const frame = frameAt(now.step);
  const tellsInAdvance = view.stepSize === BY_INSTRUCTION && !view.predicts;
  const atCall = tellsInAdvance && dispatchText(now, frame, now.operand(frame, instruction.parameters));
  if (atCall) return atCall;
  const caller = now.target(frame, CALLER);
  const hasJustBegun = instruction.pc === 0 && frame.born > before.step;
  return hasJustBegun && caller ? dispatchText(now, caller, now.value(frame, LOCALS), method) : undefined;
}

/** @type {(state: State, caller: Entity, receiver: Value, expected?: Method) => string | undefined} JVMS 5.4.6 */
function dispatchText(state, caller, receiver, expected) {
  const { op, text, constant } = state.instruction(caller);
  if (!/^invoke(virtual|interface)/.test(op) || typeof receiver !== "object") return undefined;
  const selection = run.selections[`${run.methods[caller.kind].key} ${constant} ${receiver.shape.key}`];
  if (!selection) return undefined;
  const [className, name] = selection;
  const selected = `${classLabel(className)}.${name}`;
  if (expected && methodName(expected) !== selected) return undefined;
  const named = text.slice(op.length + 1).replace(/^[^.]*/, labelOfSimpleName);
  return word("selects", named, nameOf(state, receiver), selected + text.slice(text.indexOf("(")));
}

/** @type {(now: State, before: State, site: Site) => string} The constants that were resolved since the stop before. */
function resolvedText(now, before, { key }) {
  const life = lives.get(key);
  const pool = run.files[life?.file ?? -1]?.pool ?? [];
  const entries = pool.filter(([index, tag]) => {
    const step = life?.resolved[index] ?? -1;
    return isSymbolic(tag) && step > before.step && step <= now.step;
  });
  return entries.map(([index, , text]) => `#${index} ${text.split(":")[0].split("/").at(-1)}`).join(", ");
}

/** @type {(now: State, before: State) => Caption[]} */
function captionsOf(now, before) {
  const note = timeline.notes.get(now.step);
  if (note) return noteCaptions(now, note);
  const site = siteAt(now.step);
  if (!site) return [];
  const captions = [instructionCaption(now, before, site)];
  const dispatch = dispatchAt(now, before, site);
  if (dispatch) captions.push(makeCaption("link", "dispatch", "", dispatch));
  const resolved = view.stepSize === BY_INSTRUCTION && resolvedText(now, before, site);
  if (resolved) captions.push(makeCaption("link", "resolve", "", word("nowDirect", resolved)));
  return captions;
}

/** @type {(now: State, spare: State, lost: LostUpdate) => string[]} */
function lostUpdateText(now, spare, { read, stores }) {
  /** @param {number} step */
  const topOperandAt = (step) => spare.visit(step, (state) => describe(state, state.operand(frameAt(step), 0)));
  const lastStore = stores[stores.length - 1];
  let afterRead = read + 1;
  while (frameAt(afterRead) !== frameAt(read) || !instructionAt(afterRead)) afterRead++;
  const name = instructionAt(read)?.text.split(" ")[1] ?? word("element");
  return [
    word("losesUpdate", topOperandAt(now.step), topOperandAt(lastStore), threadName(now, threadAt(lastStore))),
    word(
      "staleRead",
      threadName(now, threadAt(now.step)),
      name,
      topOperandAt(afterRead),
      siteName(siteAt(read)),
      stores.length,
    ),
  ];
}

/** @type {(sentence: string) => (string | HTMLElement)[]} */
function drawSentence(sentence) {
  const fold = `caption ${current}`;
  if (sentence.length <= LONGEST_SENTENCE || view.opened.has(fold)) return [sentence];
  return [shorten(sentence, LONGEST_SENTENCE / 2), " ", makeButton("more", word("wholeText"), () => unfold(fold))];
}

/** @type {(now: State, before: State) => void} */
function drawCaption(now, before) {
  const captions = captionsOf(now, before);
  const written = view.watch && !view.predicts && writeText(view.watch, now.step, before);
  if (written) captions.push(makeCaption("write", "writes", "", written));
  const lines = captions.flatMap(({ tone, label, subject, text }) =>
    text.map((sentence, index) => {
      const line = make("div", tone, ...drawSentence(sentence));
      if (index === 0 && subject) line.prepend(make("code", "", subject), " ");
      if (index === 0 && label) line.prepend(make("b", "", label), " ");
      return line;
    }),
  );
  const hasThreads = threads.filter((thread) => thread.isNamed).length > 1;
  if (hasThreads && timeline.frames[now.step]) {
    lines[0]?.prepend(make("i", "", threadName(now, threadAt(now.step))), " ");
  }
  const lost = lostUpdates.get(now.step);
  if (lost) lines.at(-1)?.append(" ", makeLink(word("goToRead"), linkTo(lost.read, BY_INSTRUCTION)));
  if (view.question) lines.push(make("div", "question", make("b", "", word("predictLabel")), " ", word("question")));
  byId("caption").className = captions[0]?.tone ?? "";
  byId("caption").replaceChildren(...lines);
}
