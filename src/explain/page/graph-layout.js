// Places the vertices of a graph, and draws its edges as straight lines.
//
// The vertices take slots of a lattice that fits the room, so no two can overlap. Each in turn moves to the slot, or
// swaps with the vertex, that makes the drawing cheapest, until none can gain.

/** @typedef {{from: Spot, to: Spot, label: string, isChanged: boolean, isMutual: boolean, points: Point[]}} DrawnEdge */

/** What a drawing pays: for the square of each edge's length in slots, and for each of these. */
const GRAPH_COST = { crossing: 4, throughVertex: 14, distanceFromCorner: 0.05, move: 0.6 };
/** About how far a vertex reaches from its center, in slots. */
const HALF_A_VERTEX = 0.39;
const VERTEX_GAP = { width: 10 * GRID, height: 9 * GRID };
/** Above each vertex, for the names of variables. */
const TAG_ROOM = 3 * GRID;
/** About how many pairs of edges a search may test. */
const GRAPH_EFFORT = 400_000;

/** @type {Map<string, Point[]>} The slots that were found for a graph and a lattice. */
const knownDrawings = new Map();
/** @type {Map<string, Point>} Where each vertex is on the screen. A graph that grows starts from there. */
let shownSlots = new Map();

/** @type {(vertices: Box[], spread: number) => Block} */
function arrangeGraph(vertices, spread) {
  const boxes = vertices.toSorted((one, other) => (one.age ?? 0) - (other.age ?? 0));
  const widest = Math.max(...boxes.map((box) => box.width));
  const tallest = Math.max(...boxes.map((box) => box.height));
  const pitch = {
    width: roundUp(widest + spread * VERTEX_GAP.width, 2 * GRID),
    height: tallest + spread * VERTEX_GAP.height,
  };
  const mostColumns = Math.floor(((boxes[0].graphRoom ?? Infinity) + VERTEX_GAP.width) / pitch.width);
  const columns = Math.max(2, Math.min(Math.round(Math.sqrt(1.5 * boxes.length)), mostColumns));
  const rows = Math.ceil(boxes.length / columns) + Number(boxes.length > 2 && boxes.length % columns !== 1);

  const indices = new Map(boxes.map((box, index) => [box.id, index]));
  const neighbours = boxes.map(() => /** @type {Set<number>} */ (new Set()));
  boxes.forEach((box, from) => {
    for (const edge of box.edges ?? []) {
      const to = indices.get(edge.target) ?? from;
      if (to === from) continue;
      neighbours[from].add(to);
      neighbours[to].add(from);
    }
  });
  const key = JSON.stringify([columns, rows, [...indices.keys()], neighbours.map((it) => [...it])]);
  if (knownDrawings.size > 500) knownDrawings.clear();
  const slots =
    knownDrawings.get(key) ??
    findSlots(
      neighbours,
      columns,
      rows,
      boxes.map((box) => shownSlots.get(box.id)),
    );
  knownDrawings.set(key, slots);

  const left = Math.min(...slots.map((slot) => slot.x));
  const top = Math.min(...slots.map((slot) => slot.y));
  const block = join(
    boxes.map((box, index) => {
      const x = (slots[index].x - left) * pitch.width + snap((widest - box.width) / 2);
      return { block: alone(box), x, y: TAG_ROOM + (slots[index].y - top) * pitch.height };
    }),
  );
  boxes.forEach((box, index) => slotOfBox.set(box, slots[index]));
  return block;
}

/** @type {WeakMap<Box, Point>} */
const slotOfBox = new WeakMap();

/** @param {Box[]} boxes These are on the screen now. */
function keepSlots(boxes) {
  shownSlots = new Map();
  for (const box of boxes) {
    const slot = slotOfBox.get(box);
    if (slot) shownSlots.set(box.id, slot);
  }
}

/** @type {(neighbours: Set<number>[], columns: number, rows: number, shown: (Point | undefined)[]) => Point[]} */
function findSlots(neighbours, columns, rows, shown) {
  // Slots lie half a pitch apart in a row, so that a vertex can stand between two of the row above.
  const lattice = range(rows).flatMap((y) => range(2 * columns - 1).map((half) => ({ x: half / 2, y })));
  const whole = lattice.filter((slot) => Number.isInteger(slot.x));
  const budget = { left: GRAPH_EFFORT };
  let best = { cost: Infinity, slots: whole };
  for (let attempt = 0; attempt <= neighbours.length && (attempt === 0 || budget.left > 0); attempt++) {
    const drawing = new GraphDrawing(neighbours, shown, budget);
    // The first attempt starts from the screen, and each other from another vertex.
    const order = breadthFirst(neighbours, Math.max(0, attempt - 1));
    const isKept = attempt === 0 && drawing.keepShown(lattice, order);
    if (!isKept) drawing.slots = order.map((_, vertex) => whole[order.indexOf(vertex)]);
    while (budget.left > 0 && drawing.improve(lattice));
    const cost = drawing.cost();
    if (cost < best.cost) best = { cost, slots: drawing.slots };
  }
  return best.slots;
}

/** @type {(neighbours: Set<number>[], start: number) => number[]} */
function breadthFirst(neighbours, start) {
  /** @type {Set<number>} */
  const order = new Set();
  for (const root of [start, ...neighbours.keys()]) {
    order.add(root);
    if (order.size === neighbours.length) break;
    for (const vertex of order) for (const next of neighbours[vertex]) order.add(next);
  }
  return [...order];
}

class GraphDrawing {
  /** @param {Set<number>[]} neighbours @param {(Point | undefined)[]} shown @param {{left: number}} budget */
  constructor(neighbours, shown, budget) {
    this.edges = neighbours.flatMap((others, from) =>
      [...others].filter((to) => to > from).map((to) => ({ from, to })),
    );
    this.shown = shown;
    this.budget = budget;
    /** @type {Point[]} */
    this.slots = [];
  }

  /** @type {(lattice: Point[], order: number[]) => boolean} Returns whether all have found a slot. */
  keepShown(lattice, order) {
    const { shown } = this;
    for (const vertex of [...order.filter((it) => shown[it]), ...order.filter((it) => !shown[it])]) {
      const free = lattice.filter((slot) => !this.slots.some((taken) => collide(slot, taken)));
      const slot = free.find((it) => it.x === shown[vertex]?.x && it.y === shown[vertex]?.y) ?? free[0];
      if (!slot) return false;
      this.slots[vertex] = slot;
    }
    return true;
  }

  /** @param {Point[]} lattice Returns whether any vertex has moved. */
  improve(lattice) {
    const { slots } = this;
    let hasMoved = false;
    for (let vertex = 0; vertex < slots.length && this.budget.left > 0; vertex++) {
      for (const slot of lattice) {
        const inTheWay = range(slots.length).filter((other) => other !== vertex && collide(slot, slots[other]));
        const [partner = vertex] = inTheWay;
        if (inTheWay.length > 1 || (partner !== vertex && slots[partner] !== slot)) continue;
        const home = slots[vertex];
        const costBefore = this.cost(vertex, partner);
        slots[partner] = home;
        slots[vertex] = slot;
        if (this.cost(vertex, partner) < costBefore - 0.01) {
          hasMoved = true;
        } else {
          slots[partner] = slot;
          slots[vertex] = home;
        }
      }
    }
    return hasMoved;
  }

  /** @type {(one?: number, other?: number) => number} Of the whole, or of all that these two vertices have a part in. */
  cost(one, other) {
    const { slots, edges, shown } = this;
    /** @param {number} vertex */
    const counts = (vertex) => one === undefined || vertex === one || vertex === other;
    let cost = 0;
    slots.forEach((slot, vertex) => {
      if (!counts(vertex)) return;
      const hasMoved = shown[vertex] && (shown[vertex].x !== slot.x || shown[vertex].y !== slot.y);
      cost += GRAPH_COST.distanceFromCorner * (slot.x + 3 * slot.y) + (hasMoved ? GRAPH_COST.move : 0);
    });
    for (const edge of edges) {
      const from = slots[edge.from];
      const to = slots[edge.to];
      const isOwn = counts(edge.from) || counts(edge.to);
      for (let vertex = 0; vertex < slots.length; vertex++) {
        const isEnd = vertex === edge.from || vertex === edge.to;
        if (
          !isEnd &&
          (isOwn || counts(vertex)) &&
          passesThrough(from, to, slots[vertex], HALF_A_VERTEX, HALF_A_VERTEX)
        ) {
          cost += GRAPH_COST.throughVertex;
        }
      }
      if (!isOwn) continue;
      cost += (from.x - to.x) ** 2 + (from.y - to.y) ** 2;
      for (const second of edges) {
        if (!intersect(from, to, slots[second.from], slots[second.to])) continue;
        const isCountedTwice = counts(second.from) || counts(second.to);
        cost += GRAPH_COST.crossing / (isCountedTwice ? 2 : 1);
      }
      this.budget.left -= edges.length;
    }
    this.budget.left -= edges.length + slots.length;
    return cost;
  }
}

/** @type {(one: Point, other: Point) => boolean} */
function collide(one, other) {
  return one.y === other.y && Math.abs(one.x - other.x) < 1;
}

/** @type {(from: Point, to: Point, point: Point) => number} Its sign tells on which side of the line the point is. */
function sideOf(from, to, point) {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/** @type {(from: Point, to: Point, start: Point, end: Point) => boolean} Lines that only share an end do not. */
function intersect(from, to, start, end) {
  return sideOf(from, to, start) * sideOf(from, to, end) < 0 && sideOf(start, end, from) * sideOf(start, end, to) < 0;
}

/** @type {(from: Point, to: Point, center: Point, halfWidth: number, halfHeight: number) => boolean} */
function passesThrough(from, to, center, halfWidth, halfHeight) {
  if (Math.min(from.x, to.x) >= center.x + halfWidth || Math.max(from.x, to.x) <= center.x - halfWidth) return false;
  if (Math.min(from.y, to.y) >= center.y + halfHeight || Math.max(from.y, to.y) <= center.y - halfHeight) return false;
  return (
    Math.abs(sideOf(from, to, center)) < halfWidth * Math.abs(to.y - from.y) + halfHeight * Math.abs(to.x - from.x)
  );
}

/** @type {(spot: Spot) => Point} */
function centerOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(from: Point, to: Point, spot: Spot, margin: number) => boolean} */
function crosses(from, to, spot, margin) {
  return passesThrough(from, to, centerOf(spot), spot.width / 2 + margin, spot.height / 2 + margin);
}

/** @type {(spot: Spot, inside: Point, outside: Point) => Point} Where the line between the points leaves the box. */
function exitOf(spot, inside, outside) {
  const dx = outside.x - inside.x;
  const dy = outside.y - inside.y;
  const toSide = dx ? (spot.x + (dx > 0 ? spot.width : 0) - inside.x) / dx : Infinity;
  const toLid = dy ? (spot.y + (dy > 0 ? spot.height : 0) - inside.y) / dy : Infinity;
  const share = Math.min(toSide, toLid);
  return { x: inside.x + share * dx, y: inside.y + share * dy };
}

/** @type {(arrangement: Arrangement) => DrawnEdge[]} Two opposite edges with one label are one line with two tips. */
function drawEdges(arrangement) {
  const spotOf = new Map(arrangement.spots.map((spot) => [spot.box.id, spot]));
  /** @type {Map<string, DrawnEdge[]>} By their pair of vertices. */
  const bundles = new Map();
  for (const from of arrangement.spots) {
    for (const { target, label, isChanged } of from.box.edges ?? []) {
      const to = /** @type {Spot} */ (spotOf.get(target));
      const pair = [from.box.id, target].sort().join();
      const opposite = bundles
        .get(pair)
        ?.find((edge) => edge.from === to && from !== to && edge.label === label && !edge.isMutual);
      if (opposite) Object.assign(opposite, { isMutual: true, isChanged: isChanged || opposite.isChanged });
      else addTo(bundles, pair, { from, to, label, isChanged, isMutual: false, points: [] });
    }
  }
  for (const bundle of bundles.values()) {
    const spacing = Math.min(22, 36 / bundle.length);
    bundle.forEach((edge, index) => {
      const offset = (index - (bundle.length - 1) / 2) * spacing * (edge.from === bundle[0].from ? 1 : -1);
      edge.points = edge.from === edge.to ? loopAt(edge.from) : lineBetween(edge.from, edge.to, offset, arrangement);
    });
  }
  return [...bundles.values()].flat();
}

/** @type {(spot: Spot) => Point[]} Around its upper right corner. */
function loopAt({ x, y, width }) {
  const right = x + width;
  return [
    { x: right, y: y + 14 },
    { x: right + 16, y: y + 14 },
    { x: right + 16, y: y - 16 },
    { x: right - 14, y: y - 16 },
    { x: right - 14, y },
  ];
}

/** @type {(from: Spot, to: Spot, offset: number, arrangement: Arrangement) => Point[]} It bends around a box in its way. */
function lineBetween(from, to, offset, { spots, width, height }) {
  const start = centerOf(from);
  const end = centerOf(to);
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  /** @type {(share: number, aside: number) => Point} */
  const along = (share, aside) => ({
    x: start.x + share * (end.x - start.x) - (aside * (end.y - start.y)) / length,
    y: start.y + share * (end.y - start.y) + (aside * (end.x - start.x)) / length,
  });
  /** @param {Point[]} bends */
  const through = (bends) => {
    const points = [along(0, offset), ...bends, along(1, offset)];
    const last = points.length - 1;
    return [exitOf(from, points[0], points[1]), ...bends, exitOf(to, points[last], points[last - 1])];
  };
  /** @param {Point[]} points */
  const isClear = (points) =>
    points.slice(1).every((point, index) => {
      const isInside = point.x > 0 && point.y > 0 && point.x < width && point.y < height;
      return (
        isInside && !spots.some((spot) => crosses(points[index], point, spot, spot === from || spot === to ? -1 : 4))
      );
    });

  if (isClear(through([]))) return through([]);
  for (let distance = 20; distance <= 240; distance += 10) {
    for (const aside of [offset + distance, offset - distance]) {
      for (const shares of [[0.5], [0.25, 0.75], [0.12, 0.88]]) {
        const points = through(shares.map((share) => along(share, aside)));
        if (isClear(points)) return points;
      }
    }
  }
  return through([]);
}
