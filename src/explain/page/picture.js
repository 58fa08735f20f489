// Draws a scene: makes its boxes, measures them, and puts them and their arrows where the layout says.

/** @typedef {{figure: Figure, element: HTMLElement, ports: [Cell, HTMLElement][]}} Drawn */

const LONGEST_VALUE = 26;
/** The picture shrinks to the first size before more is folded away, and to the second before it scrolls sideways. */
const SMALLEST_ZOOM = [0.8, 0.62];

/** What is on the screen. The next step's picture starts from it, so that things stay in place. */
let shown = { input: "", zoom: 1, result: layout([], 600, 600) };
/** For each area, its row of `LIMITS`. */
let tightness = { stack: 0, heap: 0, classes: 0 };

/** @type {(now: State, before: State, continues: boolean) => void} It `continues` if the step before or after is shown. */
function drawPicture(now, before, continues) {
  const [scene, panel] = [new Scene(now, before), byId("memory")];
  const isTall = getComputedStyle(panel).flexGrow === "0";
  const [width, height] = [panel.offsetWidth - 4, isTall ? Math.max(innerHeight, 560) : panel.offsetHeight - 4];
  const scroll = { left: panel.scrollLeft, top: panel.scrollTop };
  // Finding the right limits anew takes several tries, which a large heap can afford only now and then.
  if (!view.opened.size && !(continues && scene.counted.length > LIMITS[0].objects)) tightness = { stack: 0, heap: 0, classes: 0 };
  let tried = { described: "", drawn: /** @type {Drawn[]} */ ([]), boxes: /** @type {Box[]} */ ([]) };
  for (let mayLoosen = continues && !view.opened.size; ; mayLoosen = false) {
    const roots = [...scene.stack(LIMITS[tightness.stack]), ...scene.methodArea(LIMITS[tightness.classes])];
    const figures = [...roots, ...scene.heap(LIMITS[tightness.heap], roots)];
    // Tighter limits may change nothing.
    const described = JSON.stringify(figures, (key, value) => (value instanceof Entity ? value.id : value));
    if (described !== tried.described) {
      const ids = new Set(figures.map((figure) => figure.id));
      const drawn = figures.map((figure) => drawFigure(figure, ids));
      byId("picture").replaceChildren(...drawn.map((it) => it.element));
      tried = { described, drawn, boxes: drawn.map(measure) };
    }
    const { drawn, boxes } = tried;
    const { zoom, earlier, fullness } = fit(boxes, width, height, continues ? shown : undefined);
    const tooFull = AREAS.filter((area) => fullness[area] > 1 && tightness[area] < LIMITS.length - 1 && !view.opened.size);
    const roomy = AREAS.filter((area) => fullness[area] < 0.6 && tightness[area] > 0 && mayLoosen);
    tooFull.forEach((area) => tightness[area]++);
    roomy.forEach((area) => (tightness[area] = 0));
    if (tooFull.length || roomy.length) continue;
    const room = [width / zoom, isTall ? Infinity : height / zoom];
    const input = JSON.stringify([boxes, room]);
    if (input !== shown.input || !earlier) shown = { input, zoom, result: layout(boxes, room[0], room[1], earlier) };
    // The arrows may have needed more room than was planned.
    const planned = arrange(boxes, room[0], room[1], earlier);
    const growth = Math.max(shown.result.width / Math.max(planned.width, room[0]), shown.result.height / Math.max(planned.height, room[1]), 1);
    place(shown.result, drawn, Math.max(zoom / growth, SMALLEST_ZOOM[1]));
    return panel.scrollTo(scroll);
  }
}

/**
 * Chooses a size, and whether to keep the earlier places. An area's `fullness` is above 1 if it would be too small to read.
 * @type {(boxes: Box[], width: number, height: number, last?: typeof shown) => {zoom: number, earlier?: Arrangement, fullness: Record<string, number>}}
 */
function fit(boxes, width, height, last) {
  const largest = parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
  const zooms = range(18).map((index) => largest * 0.94 ** index).filter((zoom) => zoom >= SMALLEST_ZOOM[1]);
  const readable = zooms.findLast((zoom) => zoom >= Math.max(SMALLEST_ZOOM[0], 0.64 * largest)) ?? largest;
  /** @type {(zoom: number, earlier?: Arrangement) => Arrangement} */
  const at = (zoom, earlier) => arrange(boxes, width / zoom, height / zoom, earlier);
  /** @type {(zoom: number, earlier?: Arrangement) => boolean} */
  const fits = (zoom, earlier) => [at(zoom, earlier)].every((it) => it.width * zoom <= width && it.height * zoom <= height + GRID * zoom + 2);
  // A chain is better small than broken into lines.
  const unbroken = arrange(boxes, 1e5, Infinity).heapRight + 4 * GRID;
  const widest = zooms.find((zoom) => zoom >= 0.8 * readable && unbroken * zoom <= width && at(zoom).width * zoom <= width)
    ?? zooms.find((zoom) => at(zoom).width * zoom <= width) ?? zooms[zooms.length - 1];
  // The fewer things are left, the more each is missed.
  const smallest = Math.min(tightness.heap < 2 ? readable : Math.max(0.78 * readable, SMALLEST_ZOOM[1]), widest);
  const fullness = Object.fromEntries(Object.entries(at(smallest).heights).map(([area, own]) => [area, (own + 3 * GRID) * smallest / height]));
  const best = zooms.find((zoom) => zoom <= smallest || (zoom <= widest && fits(zoom))) ?? smallest;
  const kept = last && zooms.find((zoom) => zoom <= Math.min(last.zoom, best) && zoom >= 0.8 * best && fits(zoom, last.result));
  return kept ? { zoom: kept, earlier: last.result, fullness } : { zoom: best, fullness };
}

/** Brings what changed into view, and then what runs. */
function revealAction() {
  const [panel, picture] = [byId("memory"), byId("picture")];
  panel.scrollTo(0, 0);
  reveal(panel, picture.querySelector(".object .changed, .class .changed, .object.fresh"), 8);
  reveal(panel, picture.querySelector(".frame.running"), 8);
}

/** @type {(figure: Figure, ids: Set<string>) => Drawn} */
function drawFigure(figure, ids) {
  /** @type {Drawn["ports"]} */
  const ports = [];
  /** @type {(cell: Cell) => HTMLElement} */
  const drawCell = (cell) => {
    const { name, text, target, fold, old } = cell;
    const characters = [...text];
    const whole = `whole ${figure.id} ${name}`;
    const isCut = characters.length > LONGEST_VALUE && !target && !cell.classes?.includes("absent");
    const label = !isCut ? text : view.opened.has(whole) ? text : `${characters.slice(0, LONGEST_VALUE - 1).join("")}…`;
    // A click opens a fold, the rest of a text, or an object that is not drawn.
    const closed = fold ?? (target && !ids.has(`#${target.id}`) ? `pin ${target.id}` : isCut && !view.opened.has(whole) ? whole : "");
    const value = closed ? makeButton("value", label, () => unfold(closed)) : make("span", "value", label);
    const hasOld = old !== undefined && figure.area !== "heap" && !target && old.length + text.length + name.length < 16;
    const element = make("div", `cell ${cell.classes ?? ""}${fold ? " absent" : ""}${text === "null" ? " null" : ""}`,
      ...(cell.key ? [drawCell(cell.key), make("span", "name", "→")] : [make("span", "name", name)]), ...(hasOld ? [make("del", "", old)] : []), value);
    element.title = old === undefined ? (target ? `${target.shape.name}#${target.number}` : text) : `${old} → ${text}`;
    Object.assign(element.dataset, { name: cell.key?.text ?? name, value: text });
    if (target && !closed) ports.push([cell, element]);
    return element;
  };
  const title = figure.click ? makeButton("title", figure.title, figure.click[1]) : make("span", "title", figure.title);
  title.title = figure.click?.[0] ?? "";
  const element = make("div", `figure in-${figure.area} ${figure.classes}`,
    make("h3", "", title, ...(figure.note ? [make("small", "", figure.note)] : [])),
    ...(figure.remarks ?? []).map((remark) => make("p", "remark", remark)),
    ...(figure.rows ?? []).map(drawCell),
    ...(figure.strip?.length ? [make("div", "strip", ...figure.strip.map(drawCell))] : []));
  element.dataset.name = figure.title;
  element.classList.toggle("wraps", !ports.length && figure.role !== "gridRow");
  element.classList.toggle("long", (figure.strip?.length ?? 0) > 12);
  element.style.setProperty("--cell", `${figure.cellWidth ?? widestCell(figure.strip ?? [])}ch`);
  return { figure, element, ports };
}

/** @type {(drawn: Drawn) => Box} */
function measure({ figure, element, ports }) {
  const { id, area, role, age, link } = figure;
  const width = Math.ceil(element.offsetWidth / (2 * GRID)) * 2 * GRID;
  /** @type {Port[]} */
  const measured = ports.map(([cell, from]) => figure.strip?.includes(cell)
    ? { ...cell.port, side: "down", offset: (from.offsetLeft + from.offsetWidth / 2) * width / element.offsetWidth, target: `#${cell.target?.id}` }
    : { side: "right", ...cell.port, offset: from.offsetTop + 2 * GRID, target: `#${cell.target?.id}` });
  if (link) measured.push({ side: "right", offset: 2 * GRID, target: link, isWeak: true });
  return { id, area, role, age, width, height: Math.ceil(element.offsetHeight / GRID) * GRID, ports: measured };
}

/** @type {(result: ReturnType<typeof layout>, drawn: Drawn[], zoom: number) => void} */
function place({ spots, paths, width, height, heapLeft, classesLeft }, drawn, zoom) {
  const byName = new Map(drawn.map((it) => [it.figure.id, it]));
  for (const { box, x, y, width, height } of spots) {
    const size = box.role === "gridRow" ? {} : { width: `${width}px`, height: `${height}px` };
    Object.assign(byName.get(box.id)?.element.style ?? {}, { left: `${x}px`, top: `${y}px`, ...size });
  }
  const arrows = paths.filter((path) => path.points.length).map(({ from, port, points }) => {
    const owner = byName.get(from.id);
    const cell = owner?.ports[from.ports.indexOf(port)]?.[0];
    const looks = owner?.figure.classes.match(/garbage|waiting/)?.[0] ?? "";
    const [[x, y], [tipX, tipY], [lastX, lastY]] = [points[0], points[points.length - 1], points[points.length - 2]];
    const degrees = Math.atan2(tipY - lastY, tipX - lastX) * 180 / Math.PI;
    const isDashed = !cell || cell.name === "referent";
    return makeShape("g", { class: `in-${cell ? from.area : "classes"} ${looks} ${cell?.classes?.includes("changed") ? "fresh" : ""} ${isDashed ? "dashed" : ""}` },
      makeShape("path", { d: rounded(points) }),
      makeShape("circle", { cx: x, cy: y, r: 3.2 }),
      makeShape("polygon", { points: "0,0 -9,-4 -9,4", transform: `translate(${tipX} ${tipY}) rotate(${degrees})` }));
  });
  const borders = [heapLeft - 4.5 * GRID, ...(classesLeft > heapLeft ? [classesLeft - 2.5 * GRID] : [])];
  byId("picture").prepend(...borders.map((x) => Object.assign(make("div", "border"), { style: `left: ${x}px` })));
  // Pale arrows go first, as others may run over them.
  const isPale = (/** @type {Element} */ arrow) => Number(arrow.matches(".waiting, .garbage"));
  byId("picture").append(makeShape("svg", { id: "arrows", width, height, "aria-hidden": "true" }, ...arrows.sort((one, other) => isPale(other) - isPale(one))));
  byId("picture").style.transform = `scale(${zoom})`;
  Object.assign(byId("canvas").style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
}

/** @param {[number, number][]} points A path with round corners, which stops short of its tip. */
function rounded(points) {
  /** @type {(from: number[], to: number[], most: number) => string} */
  const toward = ([x, y], [toX, toY], most) => {
    const share = Math.min(0.5, most / Math.hypot(toX - x, toY - y));
    return `${x + (toX - x) * share},${y + (toY - y) * share}`;
  };
  return points.map((point, index) => !index ? `M${point}` : index === points.length - 1 ? `L${toward(point, points[index - 1], 6)}`
    : `L${toward(point, points[index - 1], 8)} Q${point} ${toward(point, points[index + 1], 8)}`).join(" ");
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Element[]) => Element} */
function makeShape(tag, attributes, ...children) {
  const shape = document.createElementNS(byId("shapes").namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, String(value)));
  shape.append(...children);
  return shape;
}
