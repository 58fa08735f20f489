// Draws a scene: makes the elements of its boxes, and puts them and their arrows where the layout says.

/** What is on the screen. The next step's picture starts from it, so that things stay in place. */
const shown = {
  /** @type {Plan | undefined} */
  plan: undefined,
  /** @type {Layout} */
  layout: layout([], { width: 600, height: 600 }),
  /** What the layout was made from, and what the arrows were. */
  input: "",
  arrows: "",
  zoom: 1,
  /** @type {Map<string, {element: HTMLElement, content: string}>} By the id of their figure. */
  elements: new Map(),
};

/** The room that the picture is made for. */
function panelSize() {
  const panel = byId("memory");
  const growsWithPicture = getComputedStyle(panel).flexGrow === "0";
  const height = growsWithPicture ? Math.max(innerHeight, 560) : panel.offsetHeight - 4;
  const scale = Math.min(view.zoom, 1);
  const width = panel.offsetWidth - 4;
  return { width: width / scale, height: height / scale, growsWithPicture };
}

/** @type {(now: State, before: State, continues: boolean) => void} It `continues` if the step before or after is shown. */
function drawPicture(now, before, continues) {
  const panel = panelSize();
  const fitter = new Fitter(new Scene(now, before), panel, shown.plan);
  const { draft, zoom, earlier } = fitter.plan(continues);
  const room = fitter.roomAt(zoom);
  if (panel.growsWithPicture) room.height = Infinity;

  const input = JSON.stringify([draft.boxes, room]);
  if (input !== shown.input || !earlier) shown.layout = layout(draft.boxes, room, earlier);
  shown.input = input;
  shown.plan = { draft, zoom, earlier: shown.layout };
  keepSlots(draft.boxes);

  // The arrows may have needed more room than was planned.
  const { width, height } = shown.layout;
  const growth = isPictureOpened() ? 1 : Math.max(width / room.width, height / room.height, 1);
  shown.zoom = Math.max(zoom / growth, 0.9 * SMALLEST_ZOOM) * view.zoom;
  placeFigures(draft.measured);
  drawArrows(draft.measured);
  byId("picture").style.transform = `scale(${shown.zoom})`;
  Object.assign(byId("canvas").style, { width: `${width * shown.zoom}px`, height: `${height * shown.zoom}px` });
}

/** @param {Measured[]} measured An element that says the same as before is kept. */
function placeFigures(measured) {
  const { spots, heapLeft, classesLeft, classesTop } = shown.layout;
  const spotOf = new Map(spots.map((spot) => [spot.box.id, spot]));
  const old = shown.elements;
  shown.elements = new Map();
  for (const it of measured) {
    const { id } = it.figure;
    const undrawn = cellsOf(it.figure).map((cell) =>
      Number(Boolean(cell.target) && !spotOf.has(`#${cell.target?.id}`)),
    );
    const content = JSON.stringify([it.figure, it.box.width, it.lines.length, undrawn, [...view.opened.keys()]]);
    const kept = old.get(id);
    const element = kept?.content === content ? kept.element : drawFigure(it, spotOf);
    const { x, y, width, height } = /** @type {Spot} */ (spotOf.get(id));
    element.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    shown.elements.set(id, { element, content });
  }
  for (const [id, { element }] of old) if (shown.elements.get(id)?.element !== element) element.remove();
  const container = byId("figures");
  let next = container.firstElementChild;
  for (const { element } of shown.elements.values()) {
    if (element === next) next = element.nextElementSibling;
    else container.insertBefore(element, next);
  }
  byId("heap-border").style.left = `${heapLeft - 4 * GRID}px`;
  byId("classes-border").style.cssText = `left: ${classesLeft - 2.5 * GRID}px; top: ${classesTop - GRID}px`;
}

/** @type {(measured: Measured, drawn: Map<string, Spot>) => HTMLElement} */
function drawFigure({ figure, lines }, drawn) {
  const title = figure.click
    ? makeButton("title", figure.title, figure.click.action)
    : make("span", "title", figure.title);
  title.title = figure.click?.hint ?? "";
  const heading = make("h3", "", title);
  if (figure.note) heading.append(make("small", "", figure.note));
  const element = make("div", `figure in-${figure.area} ${figure.classes}`, heading);
  Object.assign(element.dataset, { name: figure.title, id: figure.id });
  if (figure.tags) element.append(make("p", "tags", figure.tags.join(", ")));
  for (const remark of figure.remarks ?? []) element.append(make("p", "remark", remark));
  const keys = `${keyWidth(figure)}px`;
  for (const cell of figure.rows ?? []) {
    const row = element.appendChild(drawCell(figure, cell, LONGEST_VALUE, drawn));
    if (cell.key) row.style.setProperty("--keys", keys);
  }
  for (const line of lines) {
    const strip = element.appendChild(make("div", "strip"));
    for (const { cell, width } of line) {
      const child = strip.appendChild(drawCell(figure, cell, LONGEST_ELEMENT, drawn));
      child.style.width = `${width}px`;
    }
  }
  return element;
}

/** @type {(figure: Figure, cell: Cell, longest: number, drawn: Map<string, Spot>) => HTMLElement} */
function drawCell(figure, cell, longest, drawn) {
  const { name, text, target, old, watched } = cell;
  const label = labelOf(cell, longest);
  // A click on the value opens a fold, an object that is not drawn, or the rest of a text.
  let fold = cell.fold;
  if (target && !drawn.has(idOf(target))) fold = `pin ${target.id}`;
  if (label !== text) fold = wholeTextFold(cell);

  const element = make("div", `cell ${cell.classes} ${classNames({ note: isAside(cell), null: text === "null" })}`);
  if (cell.key) element.append(drawCell(figure, cell.key, longest, drawn));
  if (!figure.beside) element.append(make("span", "name", cell.key ? "→" : name));
  const formerValue = visibleOld(figure, cell);
  if (formerValue !== undefined) element.append(make("del", "", formerValue));
  element.append(fold ? makeButton("value", label, () => unfold(fold)) : make("span", "value", label));

  const whole = target ? nameOf(states.now, target) : text;
  element.title = old === undefined ? whole : `${old} → ${text}`;
  element.dataset.name = cell.key?.text ?? name;
  element.dataset.value = text;
  if (target) element.dataset.target = idOf(target);
  if (watched) {
    element.title += `\n${word("goToWrite")}`;
    makeShortcut(element, () => startWatching(watched));
  }
  return element;
}

/** @param {Measured[]} measured */
function drawArrows(measured) {
  const { paths, edges, width, height } = shown.layout;
  const byName = new Map(measured.map((it) => [it.figure.id, it]));
  const arrows = paths
    .filter((path) => path.points.length)
    .map(({ from, port, points }) => {
      const { figure, portCells } = /** @type {Measured} */ (byName.get(from.id));
      const cell = portCells[from.ports.indexOf(port)];
      const isPale = /garbage|waiting/.test(figure.classes);
      const classes = classNames({
        [`in-${cell || figure.classes === "via" ? from.area : "classes"}`]: true,
        garbage: figure.classes.includes("garbage"),
        waiting: figure.classes.includes("waiting"),
        fresh: cell?.classes.includes("changed"),
        dashed: !cell || cell.name === "referent",
      });
      return { classes, points, isPale, target: port.target };
    });
  const input = JSON.stringify([
    arrows,
    edges.map((edge) => ({ ...edge, from: edge.from.box.id, to: edge.to.box.id })),
  ]);
  const svg = byId("arrows");
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  if (input === shown.arrows) return;
  shown.arrows = input;

  // Pale arrows go first, as others may run over them.
  arrows.sort((one, other) => Number(other.isPale) - Number(one.isPale));
  svg.replaceChildren(
    ...edges.map(drawEdge),
    ...arrows.map(({ classes, points, target }) => {
      const dot = makeSvg("circle", { cx: points[0].x, cy: points[0].y, r: 3.2 });
      return makeSvg(
        "g",
        { class: classes, "data-target": target },
        makeSvg("path", { d: rounded(points, 8) }),
        dot,
        arrowTip(points),
      );
    }),
    ...edges.filter((edge) => edge.label).map(drawEdgeLabel),
  );
}

/** @param {DrawnEdge} edge */
function drawEdge({ points, isChanged, isMutual, to }) {
  const classes = `in-heap edge${isChanged ? " fresh" : ""}`;
  const tips = isMutual ? [arrowTip(points), arrowTip(points.toReversed())] : [arrowTip(points)];
  return makeSvg(
    "g",
    { class: classes, "data-target": to.box.id },
    makeSvg("path", { d: rounded(points, 24) }),
    ...tips,
  );
}

/** @param {DrawnEdge} edge A little before its middle, where edges that cross would put two labels in one place. */
function drawEdgeLabel({ points, label }) {
  const middle = (points.length - 1) >> 1;
  const [from, to] = points.slice(middle);
  const share = points.length === 2 ? 0.4 : 0.1;
  return makeSvg("text", { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }, label);
}

/** @param {Point[]} points */
function arrowTip(points) {
  const [last, tip] = points.slice(-2);
  const degrees = (Math.atan2(tip.y - last.y, tip.x - last.x) * 180) / Math.PI;
  return makeSvg("polygon", { points: "0,0 -9,-4 -9,4", transform: `translate(${tip.x} ${tip.y}) rotate(${degrees})` });
}

/** @type {(points: Point[], radius: number) => string} A path with round corners, which stops short of its tip. */
function rounded(points, radius) {
  /** @type {(from: Point, to: Point, most: number) => string} */
  const toward = (from, to, most) => {
    const share = Math.min(0.5, most / Math.hypot(to.x - from.x, to.y - from.y));
    return `${from.x + (to.x - from.x) * share},${from.y + (to.y - from.y) * share}`;
  };
  const last = points.length - 1;
  const corners = points.slice(1, last).map((point, index) => {
    return `L${toward(point, points[index], radius)} Q${point.x},${point.y} ${toward(point, points[index + 2], radius)}`;
  });
  return `M${points[0].x},${points[0].y} ${corners.join(" ")} L${toward(points[last], points[last - 1], 6)}`;
}
