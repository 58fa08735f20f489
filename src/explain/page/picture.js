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
 * The innermost frame is on top.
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
      const operands = drawCells(`${id} operands`, "stack", frame.operands).reverse();
      cells.push(make("div", "operands", make("p", "more", word("operands")), ...operands));
    }
    const box = drawBox(id, frame.name, frame.line === null ? "" : word("line", frame.line), cells);
    box.classList.toggle("waiting", !isRunning || index < thread.frames.length - 1);
    return box;
  });
  const name = make("p", isRunning ? "thread running" : "thread", `${word("thread")} "${thread.name}"`);
  return [name, ...frames.reverse(), ...more(thread.omitted)];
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
    box.style.setProperty("--depth", String(Math.min(depth, 4)));
    boxes.set(object.key, box);
    const children = object.cells.filter(([, , target]) => waiting.has(target ?? -1));
    const isChain = children.length === 1 && children[0][1].split("#")[0] === object.name.split("#")[0];
    return [box, ...children.flatMap(([, , target]) => draw(target, isChain ? depth : depth + 1))];
  };
  // The head of a list comes first, even if a variable points into its middle.
  return [...roots.filter((key) => !pointedTo.has(key)), ...roots].flatMap((key) => draw(key, 0));
}

function drawArrows() {
  const origin = byId("picture").getBoundingClientRect();
  /** @param {Element} element */
  const locate = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return new DOMRect(x - origin.x, y - origin.y, width, height);
  };
  const heap = locate(/** @type {Element} */ (byId("heap").parentElement));
  const isStacked = heap.left < 10;
  const drawn = arrows.flatMap((arrow, index) => {
    const target = boxes.get(arrow.target);
    if (!target || (isStacked && arrow.area === "mirror")) return [];
    const [dot, box, to] = [arrow.from, arrow.from.closest(".box") ?? arrow.from, target].map(locate);
    const [x, y] = [dot.left + dot.width / 2, dot.top + dot.height / 2];
    const level = to.top + Math.min(to.height / 2, 20) + (arrow.area === "heap" ? -6 : 3);
    /** @type {(from: number, until: number) => string} */
    const bend = (from, until) => `H${from} C${(from + until) / 2},${y} ${(from + until) / 2},${level} ${until},${level}`;
    /** @type {[path: string, x: number, y: number, degrees: number]} */
    let route;
    if (arrow.area === "heap" && to.top > box.bottom && to.top - box.bottom < 20 && x > to.left && x < to.right - 4) {
      route = [`M${x},${y} V${to.top - 6}`, x, to.top, 90];
    } else if (arrow.area === "heap") {
      const gutter = to.left - (to.top > box.top ? 13 : 19);
      route = [`M${x},${y} V${box.bottom + 6} H${gutter} V${level} H${to.left - 6}`, to.left, level, 0];
    } else if (isStacked) {
      const gutter = heap.right - 6 - (index % 5) * 5;
      route = [`M${x},${y} H${gutter} V${level} H${to.right + 6}`, to.right, level, 180];
    } else if (arrow.area === "mirror") {
      route = [`M${box.right},${y} C${to.left - 4},${y} ${box.right},${to.top + 10} ${to.left - 6},${to.top + 10}`, to.left, to.top + 10, 0];
    } else if (arrow.area === "stack") {
      route = [`M${x},${y} ${bend(box.right, Math.min(heap.left + 22, to.left - 6))} H${to.left - 6}`, to.left, level, 0];
    } else {
      const until = Math.max(heap.right - 26, to.right + 6);
      route = [`M${box.left},${y} ${bend(box.left, until)} H${to.right + 6}`, to.right, level, 180];
    }
    const [path, tipX, tipY, degrees] = route;
    const group = makeShape("g", { class: arrow.isFresh ? `${arrow.area} fresh` : arrow.area });
    const transform = `translate(${tipX} ${tipY}) rotate(${degrees})`;
    group.append(makeShape("path", { d: path }), makeShape("path", { class: "head", d: "M0,0 L-8,-4.5 V4.5 Z", transform }));
    return [group];
  });
  byId("arrows").replaceChildren(...drawn);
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
