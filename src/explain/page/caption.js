// What is said about a step. The narration's sentences come with the run; those about instructions are made here.

/** @typedef {{body: (typeof bodies)[number], instruction: Instruction, key: number}} Place */

/** @type {(step: number) => Place | undefined} */
function placeAt(step) {
  const [note, frame] = [timeline.notes.get(step), records[timeline.frames[step]]];
  const at = note?.at !== undefined ? note.at : frame?.id ? [frame.kind, timeline.pcs[step]] : null;
  if (!at) return undefined;
  const { key, body } = run.methods[at[0]];
  return { key, body: bodies[body], instruction: bodies[body].at[at[1]] };
}

/** @param {Place | undefined} place */
function placeName(place) {
  return place?.body.file && place.instruction.line ? `${place.body.file}:${place.instruction.line}` : place?.body.name ?? "";
}

/** @type {(now: State, before: State) => Caption[]} */
function captionsOf(now, before) {
  const { step } = now;
  const [note, place, frame] = [timeline.notes.get(step), placeAt(step), records[timeline.frames[step]]];
  /** @type {(tone: string, label: string, ...text: string[]) => Caption} */
  const say = (tone, label, ...text) => ({ tone, label: word(label), subject: placeName(place), text });
  /** @type {(value: Value) => string} */
  const secret = (value) => (view.isConcealed ? "?" : describe(now, value));
  const exception = note?.exception ?? "";
  if (note?.captions?.length) {
    const told = note.captions.map((it) => (view.isConcealed && it.tone === "code" ? { ...it, text: it.text.map((text) => text.replace(/→ .*/, "→ ?")) } : it));
    return exception ? [say("failed", "uncaught", exception), ...told] : told;
  }
  switch (note?.kind) {
    case "collection": return [say("memory", "gc", word("collected"))];
    case "throw": return [say("failed", "throw", exception)];
    case "leave": return [say("failed", "leave", word("leaves", frame.body.name, describe(now, now.value(records[timeline.threads[step]], THROWN))))];
    case "stop": return [say("warning", "stop", word("stopsHere", step), word("afterStop"))];
  }
  if (!place) return [];
  const { body, instruction } = place;
  const lost = lostUpdates.get(step);
  if (lost) return [{ ...say("warning", "warning", ...lostUpdateText(now, before, lost)), subject: "" }];
  const source = view.grain < 2 ? run.sources[body.source ?? -1]?.lines[(instruction.line ?? 0) - 1]?.trim() : undefined;
  const captions = [say("next", "next", source ?? instruction.text)];
  if (instruction.isHandler) {
    const catchesAll = body.handlers.some(([pc, isAny]) => pc === instruction.pc && isAny);
    captions[0] = say("init", "catch", word(catchesAll ? "cleansUp" : "catches", body.name, describe(now, now.operand(frame, 0))));
  } else if (instruction.isReturn) {
    const value = instruction.op !== "return" && secret(asType(now.operand(frame, 0), body.descriptor.split(")")[1]));
    captions[0] = say("init", "return", value ? word("returnsValue", body.name, value) : word("returnsVoid", body.name));
  }
  // A call is explained at its instruction, and again in the method that it selects.
  const caller = now.target(frame, CALLER);
  const dispatch = view.grain === 2 && dispatchText(now, frame, now.operand(frame, instruction.parameters), "");
  const entry = instruction.pc === 0 && frame.born > before.step && caller && dispatchText(now, caller, now.value(frame, LOCALS), body.name);
  if (dispatch || entry) captions.push({ tone: "link", label: word("dispatch"), subject: "", text: [dispatch || entry || ""] });
  const resolved = view.grain < 2 ? [] : Object.entries(lives.get(place.key)?.resolved ?? {}).filter(([, at = -1]) => at > before.step && at <= step);
  const pool = run.files[lives.get(place.key)?.file ?? -1]?.pool ?? [];
  const entries = pool.filter(([index, tag]) => isSymbolic(tag) && resolved.some(([other]) => Number(other) === index));
  const names = entries.map(([index, , text]) => `#${index} ${text.split(":")[0].split("/").at(-1)}`).join(", ");
  if (names) captions.push({ tone: "link", label: word("resolve"), subject: "", text: [word("nowDirect", names)] });
  return captions;
}

/** @type {(state: State, caller: Entity, receiver: Value, expected: string) => string | undefined} JVMS 5.4.6 */
function dispatchText(state, caller, receiver, expected) {
  const { op, text, constant } = state.instruction(caller);
  if (!/^invoke(virtual|interface)/.test(op) || typeof receiver !== "object") return undefined;
  const selected = run.selections[`${run.methods[caller.kind].key} ${constant} ${receiver.shape.key}`]?.map(simpleName).join(".");
  if (!selected || (expected && expected !== selected)) return undefined;
  return word("selects", text.slice(op.length + 1), nameOf(state, receiver), selected + text.slice(text.indexOf("(")));
}

/** @type {(now: State, spare: State, lost: LostUpdate) => string[]} */
function lostUpdateText(now, spare, { read, stores }) {
  const back = spare.step;
  const [last, frame] = [stores[stores.length - 1], records[timeline.frames[read]]];
  let afterRead = read + 1;
  while (timeline.frames[afterRead] !== frame.id || !instructionAt(afterRead)) afterRead++;
  const [stale, newest, stored] = [afterRead, last, now.step].map((at) => describe(spare.seek(at), spare.operand(records[timeline.frames[at]], 0)));
  spare.seek(back);
  const [thread, other] = [now.step, last].map((at) => threadName(now, records[timeline.threads[at]]));
  const name = instructionAt(read)?.text.split(" ")[1] ?? word("element");
  return [word("losesUpdate", stored, newest, other), word("staleRead", thread, name, stale, placeName(placeAt(read)), stores.length)];
}

/** @type {(now: State, before: State) => void} */
function drawCaption(now, before) {
  const captions = captionsOf(now, before);
  const lines = captions.flatMap(({ tone, label, subject, text }) => text.map((sentence, index) => {
    const head = [...(label ? [make("b", "", label), " "] : []), ...(subject ? [make("code", "", subject), " "] : [])];
    return make("div", tone, ...(index === 0 ? head : []), sentence);
  }));
  const hasThreads = threads.filter((thread) => thread.isNamed).length > 1;
  if (hasThreads && timeline.frames[now.step]) lines[0]?.prepend(make("i", "", threadName(now, records[timeline.threads[now.step]])), " ");
  const lost = lostUpdates.get(now.step);
  if (lost) lines.at(-1)?.append(" ", makeLink(word("goToRead"), linkTo(lost.read, 2)));
  byId("caption").className = captions[0]?.tone ?? "";
  byId("caption").replaceChildren(...lines);
}

/** @type {(text: string, address: string) => HTMLElement} */
function makeLink(text, address) {
  return Object.assign(make("a", "", text), { href: address });
}
