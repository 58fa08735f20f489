// Finds each arrow the cheapest way over a grid (A*). A stretch of the grid belongs to the first object that an arrow on
// it leads to, so arrows to different objects can cross but never merge.

/** @typedef {{from: Box, port: Port, points: Point[]}} Path One that found no way has no points. */
/** @typedef {Arrangement & {paths: Path[], edges: DrawnEdge[]}} Layout */
/**
 * @typedef {object} Arrow
 * @property {Path} path
 * @property {Spot} source
 * @property {Spot} goal
 * @property {Point} origin
 * @property {number} direction In which it sets out.
 * @property {number} owner Arrows of one owner may merge.
 */

const RIGHT = 0;
const DOWN = 1;
const LEFT = 2;
const UP = 3;

/** What a path pays: for each step, and more for each of these. */
const COST = {
  step: 10,
  shared: 7,
  turn: 45,
  crossing: 60,
  nearBox: 25,
  nearPath: 8,
  overEdge: 30,
  nearTip: 150,
  besideHolder: 500,
};
/** By the direction in which it arrives. */
const ARRIVAL_COST = [0, 30, 80, 70];
/** The estimate counts a step as more than it costs. That finds a good way much sooner than the best one. */
const ESTIMATED_STEP = 14;

/** @type {(boxes: Box[], room: Size, earlier?: Arrangement) => Layout} */
function layout(boxes, room, earlier) {
  for (let spread = 1; ; spread *= 2) {
    const arrangement = arrange(boxes, room, spread === 1 ? earlier : undefined, spread);
    const edges = drawEdges(arrangement);
    // An arrow that others have walled in goes first at the next try. If that does not help, the boxes move apart.
    /** @type {Set<Port>} */
    const urgent = new Set();
    for (let tries = 1; tries <= 3; tries++) {
      const paths = new Router(arrangement, edges).route(urgent);
      const stuck = paths.filter((path) => !path.points.length);
      if (!stuck.length || (spread === 8 && tries === 3)) return { ...arrangement, paths, edges };
      for (const path of stuck) urgent.add(path.port);
    }
  }
}

class Router {
  /** @param {Arrangement} arrangement @param {DrawnEdge[]} edges */
  constructor({ spots, width, height, heapLeft }, edges) {
    this.spots = spots;
    this.heapLeft = heapLeft;
    this.across = width / GRID + 3;
    /** What a step in each direction adds to the number of a node. */
    this.moves = [1, this.across, -1, -this.across];
    const nodes = this.across * (height / GRID + 3);
    /** For each node: the box that covers it, what it costs, and whose arrows pass through it level and upright. */
    this.cover = new Int32Array(nodes);
    this.toll = new Int32Array(nodes);
    this.owners = [new Int32Array(nodes), new Int32Array(nodes)];
    /** @type {Set<number>} */
    this.origins = new Set();
    /** For each state, which is a node and the direction in which it was entered. `searches` says whose they are. */
    this.costs = new Int32Array(4 * nodes);
    this.parents = new Int32Array(4 * nodes);
    this.searches = new Int32Array(4 * nodes);
    this.search = 0;

    // An arrow on the picture's very edge would be cut in half.
    this.cover.fill(-1);
    for (let y = GRID; y < height; y += GRID) this.cover.fill(0, this.nodeAt(GRID, y), this.nodeAt(width, y));
    spots.forEach((spot, index) => this.addObstacle(spot, index));
    for (const { points } of edges) points.slice(1).forEach((point, index) => this.addLine(points[index], point));
  }

  /** @type {(x: number, y: number) => number} */
  nodeAt(x, y) {
    return (y / GRID + 1) * this.across + x / GRID + 1;
  }

  /** @type {(node: number) => Point} */
  pointAt(node) {
    return { x: ((node % this.across) - 1) * GRID, y: (Math.floor(node / this.across) - 1) * GRID };
  }

  /** @type {(spot: Spot, index: number) => void} */
  addObstacle({ x, y, width, height }, index) {
    for (let row = y - GRID; row <= y + height + GRID; row += GRID) {
      this.toll.fill(COST.nearBox, this.nodeAt(x - GRID, row), this.nodeAt(x + width + GRID, row) + 1);
      if (row >= y && row <= y + height) {
        this.cover.fill(index + 1, this.nodeAt(x, row), this.nodeAt(x + width, row) + 1);
      }
    }
  }

  /** @type {(from: Point, to: Point) => void} Arrows keep off a line that is not on the grid. */
  addLine(from, to) {
    const parts = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 3);
    for (let part = 0; part <= parts; part++) {
      const node = this.nodeAt(
        snap(from.x + ((to.x - from.x) * part) / parts),
        snap(from.y + ((to.y - from.y) * part) / parts),
      );
      this.toll[node] = COST.overEdge;
    }
  }

  /** @type {(node: number, direction: number, owner: number) => void} Claims the stretch from a node to the next. */
  claim(node, direction, owner) {
    const lane = this.owners[direction % 2];
    lane[node] = owner;
    lane[node + this.moves[direction]] = owner;
    this.toll[node + this.moves[(direction + 1) % 4]] ||= COST.nearPath;
    this.toll[node + this.moves[(direction + 3) % 4]] ||= COST.nearPath;
  }

  /** @param {Set<Port>} urgent These go first, and then the short ones. */
  route(urgent) {
    const indices = new Map(this.spots.map((spot, index) => [spot.box.id, index]));
    const arrows = this.spots.flatMap((source) =>
      source.box.ports.flatMap((port) => {
        const index = indices.get(port.target);
        return index === undefined ? [] : [this.setOut(source, port, index)];
      }),
    );
    for (const arrow of arrows) this.tryStraightLine(arrow);
    /** @param {Arrow} arrow */
    const distance = ({ path, goal, origin }) =>
      urgent.has(path.port) ? 0 : Math.abs(goal.x - origin.x) + Math.abs(goal.y - origin.y);
    const unrouted = arrows.filter((arrow) => !arrow.path.points.length);
    for (const arrow of unrouted.sort((one, other) => distance(one) - distance(other))) this.findWay(arrow);
    return arrows.map((arrow) => arrow.path);
  }

  /** @type {(source: Spot, port: Port, goalIndex: number) => Arrow} */
  setOut(source, port, goalIndex) {
    const goal = this.spots[goalIndex];
    // An arrow to or from the method area takes the side that faces its target.
    const turnsBack =
      source.box.area === "classes" ? source.x > this.heapLeft : goal.box.area === "classes" && goal.x < this.heapLeft;
    let direction = RIGHT;
    let origin = { x: source.x + source.width, y: source.y + snap(port.offset) };
    if (port.side === "down") {
      direction = DOWN;
      origin = { x: source.x + snap(port.offset), y: source.y + source.height };
    } else if (port.side === "left" || turnsBack) {
      direction = LEFT;
      origin.x = source.x;
    }
    // Arrows of two colours do not merge either.
    const owner = 1 + goalIndex + this.spots.length * AREAS.indexOf(source.box.area);
    const start = this.nodeAt(origin.x, origin.y);
    this.origins.add(start);
    this.claim(start, direction, owner);
    this.claim(start + this.moves[direction], direction, owner);
    return { path: { from: source.box, port, points: [] }, source, goal, origin, direction, owner };
  }

  /** @param {Arrow} arrow The edge to a child just below is a straight line. */
  tryStraightLine({ path, source, goal, origin, direction, owner }) {
    const tip = { x: goal.x + snap(goal.width / 2), y: goal.y };
    const drop = tip.y - origin.y;
    const isChild = direction === DOWN && drop > 0 && drop <= 12 * GRID;
    if (!isChild || tip.x === origin.x || Math.abs(tip.x - origin.x) >= 12 * drop) return;
    if (this.spots.some((other) => other !== source && other !== goal && crosses(origin, tip, other, 3))) return;
    path.points = [origin, tip];
    this.owners[1][this.nodeAt(tip.x, tip.y - GRID)] ||= owner;
    this.addLine(origin, tip);
  }

  /** @param {Arrow} arrow */
  findWay(arrow) {
    const { across, moves, cover, costs, parents, searches } = this;
    const { goal, origin, direction } = arrow;
    const search = ++this.search;
    const start = this.nodeAt(origin.x, origin.y);
    const left = goal.x / GRID + 1;
    const top = goal.y / GRID + 1;
    const right = left + goal.width / GRID;
    const bottom = top + goal.height / GRID;
    const queue = new PriorityQueue();
    /** @type {(state: number, parent: number, cost: number) => void} */
    const offer = (state, parent, cost) => {
      if (Math.abs(searches[state]) === search && (searches[state] < 0 || costs[state] <= cost)) return;
      searches[state] = search;
      costs[state] = cost;
      parents[state] = parent;
      const x = (state >> 2) % across;
      const y = ((state >> 2) - x) / across;
      const dx = Math.max(left - x, x - right, 0);
      const dy = Math.max(top - y, y - bottom, 0);
      queue.add(state, cost + ESTIMATED_STEP * (dx + dy) + (dx && dy ? COST.turn : 0));
    };

    if (!cover[start + moves[direction]]) offer(4 * (start + moves[direction]) + direction, 4 * start + direction, 0);
    for (let state = queue.take(); state >= 0; state = queue.take()) {
      // A state that is done has its search negated.
      if (searches[state] < 0) continue;
      searches[state] = -search;
      if (cover[state >> 2]) return this.traceBack(arrow, state, start);
      const hasJustSetOut = parents[state] >> 2 === start;
      for (let next = RIGHT; next <= UP; next++) {
        const cost = hasJustSetOut && next !== direction ? -1 : this.stepCost(arrow, state, next);
        if (cost >= 0) offer(4 * ((state >> 2) + moves[next]) + next, state, costs[state] + cost);
      }
    }
  }

  /** @type {(arrow: Arrow, state: number, next: number) => number} Negative if the arrow may not go that way. */
  stepCost(arrow, state, next) {
    const { owner } = arrow;
    const node = state >> 2;
    const heading = state & 3;
    const ahead = node + this.moves[next];
    const lane = this.owners[next % 2];
    const isBackwards = next === (heading ^ 2);
    if (isBackwards || (lane[ahead] || owner) !== owner || (lane[node] || owner) !== owner) return -1;
    const cost = lane[ahead] ? COST.shared : COST.step + this.toll[ahead];
    if (this.cover[ahead]) {
      const arrival = next === heading ? this.arrivalCost(arrow, node, next) : -1;
      return arrival < 0 ? -1 : cost + arrival;
    }
    const isCrossing = (this.owners[1 - (next % 2)][ahead] || owner) !== owner;
    return cost + (next === heading ? 0 : COST.turn) + (isCrossing ? COST.crossing : 0);
  }

  /**
   * An arrow ends head on, away from the corners, and best at the object's name.
   * @type {(arrow: Arrow, node: number, next: number) => number}
   */
  arrivalCost({ source, goal, owner, direction }, node, next) {
    const tip = node + this.moves[next];
    if (this.spots[this.cover[tip] - 1] !== goal || this.origins.has(tip)) return -1;
    const { x, y } = this.pointAt(tip);
    const isUpright = next === DOWN || next === UP;
    const isAtSide = isUpright ? x > goal.x && x < goal.x + goal.width : y > goal.y && y < goal.y + goal.height;
    if (!isAtSide) return -1;
    const offCenter = isUpright ? Math.abs(x - goal.x - goal.width / 2) : Math.abs(y - goal.y - 2 * GRID);
    const lane = this.owners[next % 2];
    const isCrowded = [1, 3].some((turn) => (lane[node + this.moves[(next + turn) % 4]] || owner) !== owner);
    let side = next === LEFT && direction === LEFT ? 0 : ARRIVAL_COST[next];
    // The arrows of a table's holder fill the room to the left of its rows.
    const { beside } = goal.box;
    if (beside && beside.holder !== source.box.id) side = next === LEFT ? 0 : COST.besideHolder;
    return Math.round(Math.min(2 * offCenter, 75)) + (isCrowded ? COST.nearTip : 0) + side;
  }

  /** @type {(arrow: Arrow, end: number, start: number) => void} */
  traceBack({ path, owner }, end, start) {
    const { parents } = this;
    path.points = [this.pointAt(end >> 2)];
    for (let state = end; state >> 2 !== start; state = parents[state]) {
      const node = parents[state] >> 2;
      this.claim(node, state & 3, owner);
      const isCorner = (parents[state] & 3) !== (state & 3);
      if (isCorner || node === start) path.points.unshift(this.pointAt(node));
    }
  }
}

/** A binary heap of states. Each entry is one number, with the state in its low digits. */
class PriorityQueue {
  static STATES = 2 ** 27;
  /** @type {number[]} */
  entries = [];

  /** @type {(state: number, priority: number) => void} */
  add(state, priority) {
    const { entries } = this;
    const entry = priority * PriorityQueue.STATES + state;
    let child = entries.length;
    while (child > 0 && entries[(child - 1) >> 1] > entry) {
      entries[child] = entries[(child - 1) >> 1];
      child = (child - 1) >> 1;
    }
    entries[child] = entry;
  }

  /** The state with the lowest priority, or -1. */
  take() {
    const { entries } = this;
    const lowest = entries[0];
    const last = entries.pop();
    if (last === undefined) return -1;
    let parent = 0;
    for (let child = 1; child < entries.length; child = 2 * parent + 1) {
      if (child + 1 < entries.length && entries[child + 1] < entries[child]) child++;
      if (entries[child] >= last) break;
      entries[parent] = entries[child];
      parent = child;
    }
    if (entries.length) entries[parent] = last;
    return lowest - Math.floor(lowest / PriorityQueue.STATES) * PriorityQueue.STATES;
  }
}
