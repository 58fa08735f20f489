// The panels below the picture: the tree of class loaders, and the stages that each class has reached.

/** @typedef {Run["loaders"][number]} Loader */

const STAGES = ["load", "verify", "prepare", "resolve", "init", "use", "unload"];
/** @type {Record<string, string | undefined>} What the run calls it when a stage fails. */
const FAILURES = { verify: "rejected", init: "failed" };
const MOST_LOADERS = 16;
const MOST_CLASSES = 24;
const CIRCLED_ONE = 0x2460;

/** Gives both panels the height that they will need. Without a loader of the program's own, they matter less. */
function sizeClassPanels() {
  // The name of a custom loader may take a second row.
  const rows = (/** @type {string[]} */ loaders) =>
    loaders.length + 0.7 * loaders.filter((name) => name.includes("#")).length;
  const needed = Math.max(rows(run.classes.map((life) => life.loader)), rows(run.loaders.map((loader) => loader.name)));
  const hasCustomLoader = run.loaders.some((loader) => loader.name.includes("#"));
  byId("classes").style.setProperty("--rows", String(Math.min(needed, hasCustomLoader ? 10 : 4)));
}

/** @type {(loader: Loader, depth: number, step: number) => HTMLElement} */
function drawLoader({ name, freed = Infinity }, depth, step) {
  const request = timeline.notes.get(step)?.request;
  const turn = request?.path.indexOf(name) ?? -1;
  const wasAsked = turn >= 0;
  const isOwner = request?.owner === name;
  const classes = classNames({
    loader: true,
    consulted: wasAsked,
    changed: isOwner || freed === step,
    gone: freed <= step,
  });
  const row = make("div", classes, make("span", "", depth ? `└\u00a0${name}` : name));
  row.style.setProperty("--depth", String(Math.max(depth - 1, 0)));
  if (wasAsked) {
    row.append(make("small", "", word("asked", turn < 20 ? String.fromCodePoint(CIRCLED_ONE + turn) : turn + 1)));
  }
  if (isOwner) row.append(make("small", "", word("supplies")));
  if (wasAsked && !request?.owner) row.append(make("small", "alarm", word("lacks")));
  if (freed <= step) row.append(make("small", "", word("unloaded")));
  return row;
}

/** @param {number} step */
function drawLoaders(step) {
  const request = timeline.notes.get(step)?.request;
  const known = run.loaders.filter(({ since = 0 }) => since <= step);
  const builtIn = [0, 1, 2];
  const involved = range(known.length).filter(
    (index) => request?.path.includes(known[index].name) || request?.owner === known[index].name,
  );
  const newest = range(MOST_LOADERS).map((back) => known.length - 1 - back);
  const chosen = drawnOf(choose(known.length, "loaders", MOST_LOADERS, [...builtIn, ...involved, ...newest])).map(
    (index) => known[index],
  );

  const parents = new Map(known.map(({ name, parent }) => [name, parent]));
  /** @type {(name: string) => number} */
  const depthOf = (name) => {
    const parent = parents.get(name);
    return parent ? 1 + depthOf(parent) : 0;
  };
  /** @type {(loader: Loader) => HTMLElement[]} */
  const drawTree = (loader) => {
    const children = chosen.filter((child) => child.parent === loader.name);
    return [drawLoader(loader, depthOf(loader.name), step), ...children.flatMap(drawTree)];
  };
  const roots = chosen.filter(({ parent }) => !chosen.some(({ name }) => name === parent));
  const rows = roots.flatMap(drawTree);
  if (chosen.length < known.length) {
    rows.push(makeButton("more", word("more", known.length - chosen.length), () => unfold("loaders")));
  }
  replaceIfChanged(byId("loaders"), rows);
}

/** @type {(parent: HTMLElement, children: HTMLElement[]) => void} It spares the browser a layout. */
function replaceIfChanged(parent, children) {
  const isSame =
    children.length === parent.children.length && children.every((it, index) => it.isEqualNode(parent.children[index]));
  if (!isSame) parent.replaceChildren(...children);
}

/** @type {(life: Life, stage: string, step: number, since: number) => HTMLElement} */
function drawStage(life, stage, step, since) {
  const failure = FAILURES[stage];
  const hasFailed = failure !== undefined && hasReached(life, failure, step);
  const reachedAt = life.stages[hasFailed ? failure : stage] ?? Infinity;
  if (reachedAt > step) return make("td", "");
  let mark = "✓";
  if (stage === "init" && !hasReached(life, "use", step)) mark = "…";
  if (hasFailed) mark = "✗";
  return make(
    "td",
    classNames({ failed: hasFailed, done: !hasFailed, changed: reachedAt > since }),
    makeLink(mark, linkTo(reachedAt)),
  );
}

/** @type {(step: number, since: number) => void} */
function drawStages(step, since) {
  const loaded = run.classes.filter((life) => hasReached(life, "load", step));
  const latest = loaded.map((life) => Math.max(...Object.values(life.stages).map((at = 0) => (at <= step ? at : 0))));
  const latestFirst = range(loaded.length).sort((one, other) => latest[other] - latest[one]);
  const rows = choose(loaded.length, "stages", MOST_CLASSES, latestFirst).map(({ start, count }) => {
    if (count > 1) {
      return make(
        "tr",
        "",
        make(
          "th",
          "",
          makeButton("more", word("more", count), () => unfold("stages")),
        ),
      );
    }
    const life = loaded[start];
    const name = make("th", "", life.file === undefined ? life.name : classLabel(life.name));
    if (life.loader !== "app") name.append(" ", make("small", "", life.loader));
    return make("tr", "", name, ...STAGES.map((stage) => drawStage(life, stage, step, since)));
  });
  const heading = make("tr", "", make("th", ""), ...STAGES.map((stage) => make("th", "", word(stage))));
  replaceIfChanged(byId("stages"), [make("thead", "", heading), make("tbody", "", ...rows)]);
}

function revealClasses() {
  const loaders = byId("loaders");
  reveal(
    byId("loaders-panel"),
    loaders.querySelector(".changed") ?? [...loaders.querySelectorAll(".consulted")].at(-1),
    4,
  );
  reveal(byId("stages-panel"), byId("stages").querySelector(".changed"), 20);
}
