// Stack, heap and method area, with an arrow for each reference.
//
// Every object has a row of the heap to itself, so a level line can reach it from either side without crossing another.

/** @typedef {{from: HTMLElement, target: number, area: string, isFresh: boolean}} Arrow */

/** @type {Arrow[]} */
let arrows = [];
/** @type {Map<number, HTMLElement>} The boxes of objects and classes, by key. */
let boxes = new Map();
/** @type {Map<string, string>} What each cell and box showed in the drawing before. */
let before = new Map();
/** @type {Map<string, string>} */
let shown = new Map();

/**
 * @param {Step} step
 * @param {Step | undefined} previous What differs from this step stands out.
 */
function drawPicture(step, previous) {
  drawAreas(previous ?? step);
  before = shown;
  drawAreas(step);
  drawArrows();
  reveal(byId("memory"), byId("picture").querySelector(".changed, .box.fresh"));
}

/** @param {Step} step */
function drawAreas(step) {
  const { threads, objects, classes, omitted } = stateAt(step);
  [arrows, boxes, shown] = [[], new Map(), new Map()];
  const stack = threads.flatMap((thread) => drawThread(thread, thread.name === step.thread));
  const statics = classes.map((entry) => drawClass(entry, step));
  const roots = arrows.map((arrow) => arrow.target);
  const heap = [...drawObjects(objects, roots), ...(omitted[1] ? [make("p", "more", word("etc"))] : [])];
  byId("stack").replaceChildren(...stack, ...more(omitted[0]));
  byId("heap").replaceChildren(...heap, ...classes.flatMap(drawMirror));
  byId("method-area").replaceChildren(...more(omitted[2]), ...statics);
}

/** @param {number} count */
function more(count) {
  return count ? [make("p", "more", word("more", count))] : [];
}

/**
 * @param {string} id What tells this box from the others, from one step to the next.
 * @param {string} name
 * @param {string} note
 * @param {HTMLElement[]} cells
 */
function drawBox(id, name, note, cells) {
  const heading = make("h3", "", name, ...(note ? [make("small", "", note)] : []));
  shown.set(id, name);
  return make("div", before.has(id) ? "box" : "box fresh", heading, make("div", "cells", ...cells));
}

/**
 * @param {string} owner
 * @param {string} area
 * @param {Cell[]} cells
 */
function drawCells(owner, area, cells) {
  return cells.map(([name, text, target], index) => {
    const id = `${owner}/${index}/${name}`;
    const old = before.get(id);
    const isChanged = before.has(owner) && old !== text;
    shown.set(id, text);
    const value = make("span", "value", target !== null && area === "heap" ? "" : text);
    value.title = text;
    if (isChanged && old !== undefined && target === null && name) value.prepend(make("del", "", old));
    if (target !== null) {
      arrows.push({ from: value.appendChild(make("span", "dot")), target, area, isFresh: isChanged });
    }
    const cell = make("div", isChanged ? "cell changed" : "cell", make("span", "name", name), value);
    Object.assign(cell.dataset, { name, value: text });
    return cell;
  });
}

/**
 * The stack grows downward, so that a call moves no other frame.
 * @param {ThreadPart} thread
 * @param {boolean} isRunning
 */
function drawThread(thread, isRunning) {
  const frames = thread.frames.map((part, index) => {
    const frame = /** @type {Frame} */ (run.parts[part]);
    const id = `frame ${thread.key} ${thread.omitted + index} ${frame.name}`;
    const cells = drawCells(id, "stack", frame.cells);
    if (grain === 2 && frame.operands.length) {
      shown.set(`${id} operands`, "");
      const operands = drawCells(`${id} operands`, "stack", frame.operands);
      cells.push(make("div", "operands", make("p", "more", word("operands")), ...operands));
    }
    const box = drawBox(id, frame.name, frame.line === null ? "" : word("line", frame.line), cells);
    box.classList.toggle("waiting", !isRunning || index < thread.frames.length - 1);
    return box;
  });
  const name = make("p", isRunning ? "thread running" : "thread", `${word("thread")} "${thread.name}"`);
  return [name, ...more(thread.omitted), ...frames];
}

/**
 * @param {ClassEntry} entry
 * @param {Step} step
 */
function drawClass(entry, step) {
  const stages = run.lanes.find((lane) => lane.key === entry.key)?.stages ?? {};
  const states = { failed: "failed", use: "initialized", init: "initializing", prepare: "linked" };
  const state = Object.entries(states).find(([stage]) => (stages[stage] ?? Infinity) <= step.index)?.[1] ?? "loaded";
  const id = `class ${entry.key}`;
  const box = drawBox(id, entry.name, word(state), [...drawCells(id, "static", entry.cells), ...more(entry.omitted)]);
  boxes.set(entry.key, box);
  return box;
}

/** @param {ClassEntry} entry */
function drawMirror(entry) {
  if (entry.mirror === null) return [];
  const box = drawBox(`object ${entry.mirror}`, `Class<${entry.name}>`, "", []);
  box.classList.add("mirror");
  boxes.set(entry.mirror, box);
  arrows.push({ from: box, target: entry.key, area: "mirror", isFresh: false });
  return [box];
}

/**
 * Each object is followed by those that it points to, indented. The links of a chain stay in line.
 * @param {HeapObject[]} objects
 * @param {number[]} roots
 */
function drawObjects(objects, roots) {
  const waiting = new Map(objects.map((object) => [object.key, object]));
  const pointedTo = new Set(objects.flatMap((object) => object.cells.map(([, , target]) => target)));
  /** @type {(key: number | null, depth: number) => HTMLElement[]} */
  const draw = (key, depth) => {
    const object = waiting.get(key ?? -1);
    if (!object) return [];
    waiting.delete(object.key);
    const id = `object ${object.key}`;
    const box = drawBox(id, object.name, "", [...drawCells(id, "heap", object.cells), ...more(object.omitted)]);
    const width = object.cells.reduce((sum, [name, text]) => sum + 2 + Math.max(name.length, text.includes("#") ? 1 : text.length), 0);
    box.classList.toggle("wide", width + object.name.length > 36);
    box.style.setProperty("--depth", String(Math.min(depth, 4)));
    boxes.set(object.key, box);
    const children = object.cells.filter(([, , target]) => waiting.has(target ?? -1));
    const isChain = children.length === 1 && children[0][1].split("#")[0] === object.name.split("#")[0];
    return [box, ...children.flatMap(([, , target]) => draw(target, isChain ? depth : depth + 1))];
  };
  // The head of a list comes first, even if a variable points into its middle.
  return [...roots.filter((key) => !pointedTo.has(key)), ...roots].flatMap((key) => draw(key, 0));
}

/** @typedef {[path: string, tipX: number, tipY: number, degrees: number]} Route */

/** @param {Element} element */
function locate(element) {
  const origin = byId("picture").getBoundingClientRect();
  const { x, y, width, height } = element.getBoundingClientRect();
  return new DOMRect(x - origin.x, y - origin.y, width, height);
}

function drawArrows() {
  const heap = locate(byId("heap").parentElement ?? byId("heap"));
  const isNarrow = heap.left < 10;
  const rows = [...byId("heap").querySelectorAll(".box")].map(locate);
  const drawn = arrows.flatMap((arrow, index) => {
    const [owner, target] = [arrow.from.closest(".box"), boxes.get(arrow.target)];
    if (!owner || !target) return [];
    const [dot, box, to] = [arrow.from, owner, target].map(locate);
    // A mirror's name tells its class. From far away, an arrow would only be in the way.
    if (arrow.area === "mirror" && (isNarrow || Math.abs(box.top - to.top) > 12 * box.height)) return [];
    const start = new DOMPoint(dot.left + dot.width / 2, dot.top + dot.height / 2);
    const rank = arrows.slice(0, index).filter((other) => owner.contains(other.from)).length;
    const [path, x, y, degrees] = arrow.area === "heap" ? withinHeap(start, box, to, rank, rows, heap)
      : isNarrow ? alongMargin(start, to, heap.right - 6 - (index % 5) * 5)
      : acrossAreas(arrow.area, start, box, to, rows, heap);
    const group = makeShape("g", { class: arrow.isFresh ? `${arrow.area} fresh` : arrow.area });
    const head = { class: "head", d: "M0,0 L-8,-4.5 V4.5 Z", transform: `translate(${x} ${y}) rotate(${degrees})` };
    group.append(makeShape("path", { d: path }), makeShape("path", head));
    return [group];
  });
  byId("arrows").replaceChildren(...drawn);
}

/**
 * Straight down to the next row, or else around the right of the rows in between. Later cells go further around.
 * @type {(start: DOMPoint, box: DOMRect, to: DOMRect, rank: number, rows: DOMRect[], heap: DOMRect) => Route}
 */
function withinHeap({ x, y }, box, to, rank, rows, heap) {
  const isNext = to.top > box.bottom && to.top - box.bottom < box.height;
  if (isNext && x > to.left + 4 && x < to.right - 4) return [`M${x},${y} V${to.top - 6}`, x, to.top, 90];
  const passed = rows.filter((row) => row.top > Math.min(box.top, to.top - 1) && row.top <= Math.max(box.top, to.top));
  const lane = Math.min(Math.max(x, ...passed.map((row) => row.right + 14 + 7 * (rank % 8))), heap.right - 3);
  const [turn, level] = [box.bottom + 11 - 3 * (rank % 4), to.top + 9];
  return [`M${x},${y} V${turn} H${lane} V${level} H${to.right + 6}`, to.right, level, 180];
}

/**
 * On a narrow screen the areas are one below the other.
 * @type {(start: DOMPoint, to: DOMRect, lane: number) => Route}
 */
function alongMargin({ x, y }, to, lane) {
  const level = to.bottom - Math.min(to.height / 2, 14);
  return [`M${x},${y} H${lane} V${level} H${to.right + 6}`, to.right, level, 180];
}

/** @type {(area: string, start: DOMPoint, box: DOMRect, to: DOMRect, rows: DOMRect[], heap: DOMRect) => Route} */
function acrossAreas(area, { x, y }, box, to, rows, heap) {
  const level = area === "mirror" ? to.top + 10 : to.bottom - Math.min(to.height / 2, 16);
  /** @type {(from: number, until: number) => string} */
  const bend = (from, until) => `H${from} C${(from + until) / 2},${y} ${(from + until) / 2},${level} ${until},${level}`;
  if (area === "static") {
    const passed = rows.filter((row) => row.bottom > Math.min(y, level) && row.top < Math.max(y, level));
    const until = Math.max(heap.right - 90, ...passed.map((row) => row.right + 6));
    return [`M${x},${y} ${bend(box.left, until)} H${to.right + 6}`, to.right, level, 180];
  }
  const until = area === "stack" ? Math.min(heap.left + 42, to.left - 6) : to.left - 6;
  return [`M${area === "stack" ? x : box.right},${y} ${bend(box.right, until)} H${to.left - 6}`, to.left, level, 0];
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function makeShape(tag, attributes) {
  const shape = document.createElementNS(byId("arrows").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
  return shape;
}
