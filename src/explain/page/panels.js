// All but the picture: the caption, the code, the output, the loader tree and the lanes.

const STAGES = ["load", "verify", "prepare", "resolve", "init", "use", "unload"];
const hasThreads = new Set(steps.filter((step) => step.at).map((step) => step.thread)).size > 1;

/** @param {Step} step */
function drawCaption(step) {
  const captions = [...step.captions];
  if (step.at && !captions.length) {
    const [index, pc, line] = step.at;
    const method = run.methods[index];
    const source = method.source === null || grain === 2 ? undefined : run.sources[method.source][(line ?? 0) - 1];
    const text = source?.trim() ?? method.code.find(([position]) => position === pc)?.[1] ?? "";
    const subject = method.file && line ? `${method.file}:${line}` : method.name;
    captions.push({ tone: "next", label: word("next"), subject, text: [text] });
  }
  const lines = captions.flatMap(({ label, subject, text }) => text.map((sentence, index) => {
    const head = [label && make("b", "", label), subject && make("code", "", subject)];
    return make("div", "", ...(index === 0 ? head : []), sentence);
  }));
  if (hasThreads && step.at) lines[0]?.prepend(make("i", "", step.thread));
  byId("caption").className = captions[0]?.tone ?? "";
  byId("caption").replaceChildren(...lines);
}

/** @type {Map<HTMLElement, unknown>} What each listing holds, so that a long one is not made anew at each step. */
const listed = new Map();

/**
 * @param {HTMLElement} panel
 * @param {unknown} subject
 * @param {() => [number, string][]} rows
 * @param {number} current The index of the row to mark.
 */
function drawListing(panel, subject, rows, current) {
  if (listed.get(panel) !== subject) {
    listed.set(panel, subject);
    panel.replaceChildren();
    rows().forEach(([number, text]) => panel.append(make("div", "", make("span", "", String(number)), text)));
  }
  panel.querySelector(".current")?.classList.remove("current");
  panel.children[current]?.classList.add("current");
  reveal(panel, panel.children[current]);
}

/** @param {Step} step */
function drawCode(step) {
  // A step outside the program's code shows the code that comes next, or that came last.
  const near = step.at ?? steps.slice(step.index).find((it) => it.at)?.at ?? steps.findLast((it) => it.at)?.at;
  const method = near ? run.methods[near[0]] : undefined;
  const source = run.sources[method?.source ?? -1];
  byId("source-panel").hidden = !source;
  byId("bytecode-panel").hidden = !method || (Boolean(source) && grain < 2);
  if (!method) return;
  byId("source-name").textContent = method.file ?? word("source");
  byId("method-name").textContent = source ? method.name : `${method.name} · ${word("noSource")}`;
  if (source) drawListing(byId("source"), source, () => source.map((text, index) => [index + 1, text]), (step.at?.[2] ?? 0) - 1);
  drawListing(byId("bytecode"), method, () => method.code, method.code.findIndex(([pc]) => pc === step.at?.[1]));
}

/**
 * @param {Step} step
 * @param {number} since What happened after the step with this index is new.
 */
function drawOutput(step, since) {
  const pieces = run.output.filter(([index]) => index <= step.index);
  const panel = byId("output");
  panel.replaceChildren(...pieces.map(([index, stream, text]) => make("span", index > since ? `${stream} changed` : stream, text)));
  if (run.isOutputCut && pieces.length === run.output.length) panel.append(make("p", "more", word("outputCut")));
  panel.scrollTop = panel.scrollHeight;
}

/** @param {Step} step */
function drawLoaders(step) {
  const known = new Set(["app", ...steps.slice(0, step.index + 1).flatMap(({ request }) => request ? [...request.path, request.owner] : [])]);
  /** @type {(parent: string | null, depth: number) => HTMLElement[]} */
  const draw = (parent, depth) => run.loaders.filter((loader) => loader[1] === parent).flatMap(([name]) => {
    const children = draw(name, depth + 1);
    if (!known.has(name) && !children.length) return [];
    const row = make("div", "loader", depth ? `└ ${name}` : name);
    row.style.setProperty("--depth", String(Math.max(depth - 1, 0)));
    const turn = (step.request?.path.indexOf(name) ?? -1) + 1;
    const isOwner = step.request?.owner === name;
    if (turn) row.append(make("small", "", word("asked", turn <= 20 ? String.fromCodePoint(0x245f + turn) : turn)));
    if (isOwner) row.append(make("small", "", word("supplies")));
    row.classList.toggle("asked", turn > 0);
    row.classList.toggle("changed", isOwner);
    return [row, ...children];
  });
  const panel = byId("loaders");
  panel.replaceChildren(...draw(null, 0));
  reveal(panel.parentElement ?? panel, panel.querySelector(".changed"));
}

/**
 * @param {Step} step
 * @param {number} since
 */
function drawLanes(step, since) {
  /** @param {number | undefined} index */
  const isPast = (index) => index !== undefined && index <= step.index;
  const rows = run.lanes.filter((lane) => isPast(lane.stages.load)).map((lane) => {
    const cells = STAGES.map((stage) => {
      const index = lane.stages[stage];
      if (index === undefined || !isPast(index)) return make("td", "");
      const isOpen = stage === "init" && !isPast(lane.stages.use);
      const link = make("a", "", !isOpen ? "✓" : isPast(lane.stages.failed) ? "✗" : "…");
      link.setAttribute("href", linkTo(index));
      return make("td", index > since ? "changed" : "done", link);
    });
    return make("tr", "", make("th", "", lane.loader === "app" ? lane.name : `${lane.name} (${lane.loader})`), ...cells);
  });
  const heading = make("tr", "", make("td", ""), ...STAGES.map((stage) => make("th", "", word(stage))));
  heading.firstElementChild?.replaceWith(make("th", ""));
  byId("lanes").replaceChildren(make("thead", "", heading), make("tbody", "", ...rows));
  reveal(byId("lanes-panel"), byId("lanes").querySelector(".changed"));
}
