// The panels around the picture: the code, the output, the loader tree and the stages of each class.

const STAGES = ["load", "verify", "prepare", "resolve", "init", "use", "unload"];

/** @type {Map<HTMLElement, unknown>} What each listing holds, so that a long one is not made anew at each step. */
const listed = new Map();

/** @param {string} code It may wrap after a dot or a bracket, rather than right after its indentation. */
function breakable(code) {
  return code.split(/(?<=[.(])(?=[^\d)])/).flatMap((part) => [part, document.createElement("wbr")]);
}

/** @type {(panel: HTMLElement, subject: unknown, rows: () => [number, string][], current: number) => void} */
function drawListing(panel, subject, rows, current) {
  if (listed.get(panel) !== subject) {
    listed.set(panel, subject);
    panel.replaceChildren();
    for (const [number, text] of rows()) {
      const row = panel.appendChild(make("div", "", make("span", "", String(number)), ...breakable(text)));
      // The rest of a wrapped line hangs further in than its start.
      row.style.setProperty("--indent", `${Math.min(16, text.replaceAll("\t", "    ").search(/\S|$/))}ch`);
    }
  }
  panel.querySelector(".current")?.classList.remove("current");
  panel.children[current]?.classList.add("current");
  reveal(panel, panel.children[current], panel.clientHeight / 4);
}

/** @param {number} step */
function drawCode(step) {
  // A step outside the program's code shows the code that comes next, or that came last.
  const place = placeAt(step);
  let near = place;
  for (let other = step; !near && other < timeline.length; other++) near = placeAt(other);
  for (let other = step; !near && other >= 0; other--) near = placeAt(other);
  const source = run.sources[near?.body.source ?? -1];
  byId("source-panel").hidden = !source;
  byId("bytecode-panel").hidden = !near || (Boolean(source) && view.grain < 2);
  if (!near) return;
  const { body } = near;
  byId("source-name").textContent = source?.path ?? "";
  byId("source-doubt").textContent = [body.doubt, source?.isGarbled && "garbled"].map((doubt) => (doubt ? word(doubt) : "")).join(" ").trim();
  byId("method-name").textContent = source ? body.name : `${body.name} · ${word("noSource")}`;
  if (source) drawListing(byId("source"), source, () => source.lines.map((text, index) => [index + 1, text]), (place?.instruction.line ?? 0) - 1);
  drawListing(byId("bytecode"), body, () => body.code.map(([pc, text]) => [pc, text]), body.code.findIndex(([pc]) => pc === place?.instruction.pc));
}

/** @type {(step: number, since: number) => void} What happened after the step `since` is new. */
function drawOutput(step, since) {
  const end = countWhile(output.length, (index) => output[index].step <= (view.isConcealed ? since : step));
  let [start, room] = [end, 4000 * 16 ** (view.opened.get("output") ?? 0)];
  while (start > 0 && room > 0) room -= output[--start].text.length + 20;
  const pieces = output.slice(start, end).map(({ step, stream, text }, index) => stream === "gap" ? make("p", "more", word("outputGap", Number(text)))
    : make("span", step > since ? `${stream} changed` : stream, index || room > -20 ? text : text.slice(text.lastIndexOf("\n", -room) + 1)));
  const panel = byId("output");
  panel.replaceChildren();
  if (start > 0 || (pieces[0]?.textContent ?? "").length < (end ? output[0].text.length : 0)) {
    panel.append(makeButton("more", word("earlierOutput"), () => unfold("output")));
  }
  pieces.forEach((piece) => panel.append(piece));
  if (view.isConcealed && output[end]?.step <= step) panel.append(make("span", "changed concealed", " ? "));
  panel.scrollTop = panel.scrollHeight;
}

/** @param {number} step */
function drawLoaders(step) {
  const request = timeline.notes.get(step)?.request;
  const known = run.loaders.filter(({ since = 0 }) => since <= step);
  const involved = range(known.length).filter((index) => request?.path.includes(known[index].name) || request?.owner === known[index].name);
  const chosen = choose(known.length, "loaders", 16, [0, 1, 2, ...involved, ...range(16).map((back) => known.length - 1 - back)]);
  const shown = chosen.flatMap((part) => (typeof part === "number" ? [known[part]] : []));
  const parents = new Map(known.map(({ name, parent }) => [name, parent]));
  /** @type {(name: string) => number} */
  const depthOf = (name) => (parents.get(name) ? 1 + depthOf(parents.get(name) ?? "") : 0);
  /** @type {(loader: (typeof known)[number]) => HTMLElement[]} */
  const draw = ({ name, freed = Infinity }) => {
    const row = make("div", "loader", make("span", "", depthOf(name) ? `└\u00a0${name}` : name));
    row.style.setProperty("--depth", String(Math.max(depthOf(name) - 1, 0)));
    const turn = (request?.path.indexOf(name) ?? -1) + 1;
    const isOwner = request?.owner === name;
    if (turn) row.append(make("small", "", word("asked", turn <= 20 ? String.fromCodePoint(0x245f + turn) : turn)));
    if (isOwner || (turn && !request?.owner)) row.append(make("small", isOwner ? "" : "alarm", word(isOwner ? "supplies" : "lacks")));
    if (freed <= step) row.append(make("small", "", word("unloaded")));
    Object.entries({ asked: turn > 0, changed: isOwner || freed === step, gone: freed <= step }).forEach((mark) => row.classList.toggle(...mark));
    return [row, ...shown.filter((child) => child.parent === name).flatMap(draw)];
  };
  const [panel, rest] = [byId("loaders"), known.length - shown.length];
  panel.replaceChildren(...shown.filter(({ parent }) => !shown.some(({ name }) => name === parent)).flatMap(draw));
  if (rest) panel.append(makeButton("more", word("more", rest), () => unfold("loaders")));
  reveal(panel.parentElement ?? panel, panel.querySelector(".changed") ?? [...panel.querySelectorAll(".asked")].at(-1), 4);
}

/** @type {(step: number, since: number) => void} */
function drawLanes(step, since) {
  /** @param {number | undefined} index */
  const isPast = (index) => index !== undefined && index <= step;
  const lanes = run.classes.filter((lane) => isPast(lane.stages.load));
  const latest = lanes.map((lane) => Math.max(...Object.values(lane.stages).map((at = 0) => (at <= step ? at : 0))));
  const rows = choose(lanes.length, "lanes", 24, range(lanes.length).sort((one, other) => latest[other] - latest[one])).map((part) => {
    if (typeof part !== "number") {
      return make("tr", "", make("th", "", makeButton("more", word("more", part[1]), () => unfold("lanes"))));
    }
    const { name, loader, stages } = lanes[part];
    const cells = STAGES.map((stage) => {
      const failure = { verify: stages.rejected, init: stages.failed }[stage];
      const index = isPast(failure) ? failure : stages[stage];
      if (index === undefined || !isPast(index)) return make("td", "");
      const mark = isPast(failure) ? "✗" : stage === "init" && !isPast(stages.use) ? "…" : "✓";
      return make("td", `${isPast(failure) ? "failed" : "done"}${index > since ? " changed" : ""}`, makeLink(mark, linkTo(index)));
    });
    return make("tr", "", make("th", "", name, ...(loader === "app" ? [] : [" ", make("small", "", loader)])), ...cells);
  });
  const heading = make("tr", "", make("th", ""), ...STAGES.map((stage) => make("th", "", word(stage))));
  byId("lanes").replaceChildren(make("thead", "", heading), make("tbody", "", ...rows));
  reveal(byId("lanes-panel"), byId("lanes").querySelector(".changed"), 0);
}
