// A pure function from boxes and their references to places and paths. It knows nothing of the page or of Java.
//
// `arrange` hangs each object on the first reference to it, which makes a forest, and draws each tree in its own way:
//
//   a chain  □→□→□      a tree or a row    □        anything else   □→□
//                                         ↙ ↘                       □→□
//
// Given the arrangement of the step before, it leaves each tree where it was, unless another has grown into that place.
//
// `route` then finds each arrow the cheapest way over a grid (A*). A stretch of the grid belongs to the first object
// that an arrow on it leads to, so arrows to different objects can cross but never merge.

/**
 * @typedef {object} Port Where an arrow leaves its box.
 * @property {"left" | "right" | "down"} side
 * @property {number} offset Along that side.
 * @property {string} target
 * @property {boolean} [isLink] To another node of the same list or tree.
 * @property {boolean} [isWeak] It has no say in where its target goes, as `prev` has not.
 */
/**
 * @typedef {object} Box Its sizes are multiples of `GRID`.
 * @property {string} id
 * @property {"stack" | "heap" | "classes"} area
 * @property {number} width
 * @property {number} height
 * @property {Port[]} ports
 * @property {number} [age] Older objects come first, so a new one moves no other.
 * @property {"tree" | "collection" | "gridRow" | "heading" | "footer"} [role]
 */
/** @typedef {{box: Box, x: number, y: number, width: number, height: number}} Spot */
/** @typedef {{spots: Spot[], width: number, height: number}} Block The first spot is that of its head. */
/** @typedef {{from: Box, port: Port, points: [number, number][]}} Path */
/** @typedef {Block & {heights: Record<string, number>, heapLeft: number, heapRight: number, classesLeft: number}} Arrangement */

/** @type {Box["area"][]} */
const AREAS = ["stack", "heap", "classes"];
const GRID = 6;
const MARGIN = 2 * GRID;

/** @param {number} length */
const snap = (length) => Math.round(length / GRID) * GRID;

/** @type {(boxes: Box[], width: number, height: number, earlier?: Arrangement) => Arrangement & {paths: Path[]}} */
function layout(boxes, width, height, earlier) {
  for (let spread = 1; ; spread *= 2) {
    const arrangement = arrange(boxes, width, height, spread === 1 ? earlier : undefined, spread);
    // An arrow that others have walled in goes first at the next try. If that does not help, the boxes move apart.
    /** @type {Set<Port>} */
    const urgent = new Set();
    for (let tries = 1; tries <= 3; tries++) {
      const paths = route(arrangement, urgent);
      const stuck = paths.filter((path) => !path.points.length);
      if (!stuck.length || (spread === 8 && tries === 3)) return { ...arrangement, paths };
      stuck.forEach((path) => urgent.add(path.port));
    }
  }
}

/** @type {(parts: [block: Block, x: number, y: number][]) => Block} */
function join(parts) {
  const left = Math.min(0, ...parts.map(([, x]) => x));
  return {
    spots: parts.flatMap(([block, x, y]) => block.spots.map((spot) => ({ ...spot, x: spot.x + x - left, y: spot.y + y }))),
    width: Math.max(0, ...parts.map(([block, x]) => x - left + block.width)),
    height: Math.max(0, ...parts.map(([block, , y]) => y + block.height)),
  };
}

/** @type {(box: Box, width?: number) => Block} */
function alone(box, width = box.width) {
  return { spots: [{ box, x: 0, y: 0, width, height: box.height }], width, height: box.height };
}

/** @type {(blocks: Block[], room: number, across: number, down: number) => Block} Side by side, in lines like text. */
function flow(blocks, room, across, down) {
  let [x, y, bottom] = [0, 0, 0];
  return join(blocks.map((block) => {
    if (x && x + block.width > room) [x, y] = [0, bottom + down];
    [x, bottom] = [x + block.width + across, Math.max(bottom, y + block.height)];
    return [block, x - block.width - across, y];
  }));
}

/**
 * The stack is on the left, and the method area on the right, or below the stack if the heap needs the room.
 * @type {(boxes: Box[], width: number, height: number, earlier?: Arrangement, spread?: number) => Arrangement}
 */
function arrange(boxes, width, height, earlier, spread = 1) {
  const [stack, heap, classes] = AREAS.map((area) => boxes.filter((box) => box.area === area));
  /** @type {(members: Box[], peers: Box[]) => Block} */
  const column = (members, peers) => {
    const widest = Math.max(...peers.map((box) => box.width), 24 * GRID);
    return flow(members.map((box) => alone(box, widest)), 0, 0, GRID);
  };
  /** @type {(members: Box[]) => number} */
  const gutter = (members) => {
    const targets = new Set(members.flatMap((box) => box.ports.map((port) => port.target))).size;
    return spread * GRID * (targets <= 6 ? 8 : targets <= 12 ? 14 : 4 + targets);
  };
  const [headings, footers] = ["heading", "footer"].map((role) => heap.filter((box) => box.role === role).map((box) => alone(box)));
  const gap = GRID * (spread > 1 ? 3 * spread : 2);
  const top = headings.reduce((sum, heading) => sum + heading.height + gap, GRID);
  const places = new Map(earlier?.spots.map(({ box, x, y }) => [box.id, { x: x - earlier.heapLeft, y: y - top }]));
  /** @type {(room: number) => Block} */
  const heapIn = (room) => {
    const trees = forest(heap.filter((box) => box.role !== "heading" && box.role !== "footer"), room, spread);
    return flow([...headings, pack(trees, room, height - 14 * GRID, 4 * GRID * spread, places), ...footers], 0, 0, gap);
  };
  let [left, right] = [column(stack, stack), column(classes, classes)];
  let heapLeft = Math.max(MARGIN + left.width + gutter(stack), earlier?.heapLeft ?? 0);
  let objects = heapIn(width - heapLeft - 2 * MARGIN);
  let [classesLeft, classesTop] = [Math.floor((width - MARGIN - right.width) / GRID) * GRID, GRID];
  if (earlier?.classesLeft === MARGIN || heapLeft + objects.width + gutter(classes) - MARGIN > classesLeft) {
    [left, right] = [stack, classes].map((members) => column(members, [...stack, ...classes]));
    heapLeft = Math.max(MARGIN + left.width + gutter([...stack, ...classes]), heapLeft);
    objects = heapIn(width - heapLeft - 2 * MARGIN);
    const lowest = Number.isFinite(height) ? Math.floor((height - MARGIN - right.height) / GRID) * GRID : 0;
    [classesLeft, classesTop] = [MARGIN, Math.max(left.height + 3 * GRID, lowest)];
  }
  const all = join([[left, MARGIN, GRID], [objects, heapLeft, GRID], [right, classesLeft, classesTop]]);
  const shared = classesLeft < heapLeft ? left.height + right.height + 3 * GRID : 0;
  const heights = { stack: Math.max(shared, left.height), heap: objects.height, classes: Math.max(shared, right.height) };
  const heapRight = heapLeft + objects.width;
  const rim = classesLeft < heapLeft ? 2 * MARGIN * spread : MARGIN;
  return { spots: all.spots, width: all.width + rim, height: all.height + (MARGIN + GRID) * spread, heights, heapLeft, heapRight, classesLeft };
}

/**
 * A block with earlier `places` stays where the most of its boxes were. A new one goes below, or beside if that helps.
 * @type {(blocks: Block[], width: number, height: number, gap: number, places: Map<string, {x: number, y: number}>) => Block}
 */
function pack(blocks, width, height, gap, places) {
  /** @type {[Block, number, number][]} */
  const placed = [];
  /** @type {(block: Block, x: number, y: number) => number} The first free place from `y` downward. */
  const below = (block, x, y) => {
    const obstacle = placed.find(([other, left, top]) => x < left + other.width + gap && left < x + block.width + gap
      && y < top + other.height + gap && top < y + block.height + gap);
    return obstacle ? below(block, x, obstacle[2] + obstacle[0].height + gap) : y;
  };
  const wishes = blocks.map((block) => {
    const corners = block.spots.flatMap(({ box, x, y }) => {
      const place = places.get(box.id);
      return place ? [{ x: place.x - x, y: place.y - y }] : [];
    });
    const votes = corners.map(({ x, y }) => corners.filter((other) => other.x === x && other.y === y).length);
    const most = Math.max(0, ...votes);
    return { block, votes: most, ...corners[votes.indexOf(most)] };
  });
  for (const wish of wishes.filter((it) => it.votes).sort((one, other) => other.votes - one.votes)) {
    const x = Math.max(0, Math.min(wish.x, Math.floor((width - wish.block.width) / GRID) * GRID));
    placed.push([wish.block, x, below(wish.block, x, Math.max(0, wish.y))]);
  }
  const fresh = wishes.filter((it) => !it.votes).map((it) => it.block);
  let [x, y] = [0, 0];
  fresh.forEach((block, index) => {
    const beside = Math.max(0, ...placed.map(([other, left]) => left + other.width)) + 2 * gap;
    y = below(block, x, y);
    if (y && y + block.height > height && beside + Math.max(...fresh.slice(index).map((it) => it.width)) <= width) [x, y] = [beside, 0];
    placed.push([block, x, y]);
  });
  return join(placed);
}

/** @type {(objects: Box[], room: number, spread: number) => Block[]} */
function forest(objects, room, spread) {
  const waiting = new Map(objects.map((box) => [box.id, box]));
  /** @type {Map<Box, {port: Port, child: Box}[]>} */
  const children = new Map();
  /** A tree or a collection takes all its children at once. Others follow one reference to its end first. */
  const adopt = (/** @type {Box} */ box) => {
    const own = [];
    for (const port of box.ports) {
      const child = port.isWeak ? undefined : waiting.get(port.target);
      if (!child) continue;
      waiting.delete(child.id);
      own.push({ port, child });
      if (!box.role) adopt(child);
    }
    children.set(box, own);
    if (box.role) own.forEach(({ child }) => adopt(child));
  };
  const successor = (/** @type {Box} */ box) => children.get(box)?.find(({ port }) => port.isLink && port.side === "right")?.child;
  const unit = GRID * spread;

  /** @type {(head: Box, room: number) => Block} */
  const chain = (head, room) => {
    const links = [];
    for (let link = /** @type {Box | undefined} */ (head); link; link = successor(link)) links.push(family(link, room));
    return flow(links, room, 5 * unit, 7 * unit);
  };
  /** @type {(box: Box, room: number) => Block} */
  const family = (box, room) => {
    const own = (children.get(box) ?? []).filter(({ child }) => child !== successor(box));
    const [below, beside] = [true, false].map((isDown) => own.filter(({ port }) => (port.side === "down") === isDown));
    let block = alone(box);
    if (below.length) {
      const isTree = box.role === "tree";
      const row = flow(below.map(({ child }) => chain(child, room)), Infinity, (isTree && box.width > 16 * GRID ? 6 : 2) * unit, 0);
      // An only child leans to its side, so that left and right can be told apart.
      const wishes = below.map(({ port, child }) => {
        const x = row.spots.find((spot) => spot.box === child)?.x ?? 0;
        return box.width / 2 + (port.offset - box.width / 2) * (isTree ? 2 : 1) - x - child.width / 2;
      });
      const shift = snap(wishes.reduce((sum, wish) => sum + wish) / wishes.length);
      block = join([[block, 0, 0], [row, shift, box.height + (box.width > 16 * GRID ? 7 : 5) * unit]]);
    }
    const isGrid = beside.every(({ child }) => child.role === "gridRow");
    const x = block.width + unit * (isGrid ? 5 : 4 + 2 * Math.min(beside.length, 6));
    let y = 0;
    return join([[block, 0, 0], ...beside.map(({ port, child }) => {
      const inner = chain(child, room - x);
      const top = Math.max(y, snap(port.offset) - (child.role === "gridRow" ? child.height - 2 * GRID : 2 * GRID));
      y = top + inner.height + (child.role === "gridRow" && spread === 1 ? 0 : 3 * unit);
      return /** @type {[Block, number, number]} */ ([inner, x, top]);
    })]);
  };

  const held = new Set(objects.flatMap((box) => box.ports.filter((it) => !it.isWeak && it.target !== box.id).map((it) => it.target)));
  const byAge = objects.toSorted((one, other) => (one.age ?? 0) - (other.age ?? 0));
  const trees = [];
  for (const root of [...byAge.filter((box) => !held.has(box.id)), ...byAge]) {
    if (!waiting.delete(root.id)) continue;
    adopt(root);
    trees.push(chain(root, room));
  }
  const ageOf = (/** @type {Block} */ tree) => Math.min(...tree.spots.map((spot) => spot.box.age ?? 0));
  return trees.sort((one, other) => ageOf(one) - ageOf(other));
}

/** @type {(from: number[], to: number[], spot: Spot, margin: number) => boolean} */
function crosses(from, to, spot, margin) {
  let [enter, leave] = [0, 1];
  for (const [axis, low, size] of [[0, spot.x, spot.width], [1, spot.y, spot.height]]) {
    const times = [low - margin, low + size + margin].map((edge) => (edge - from[axis]) / (to[axis] - from[axis] || 1e-9));
    [enter, leave] = [Math.max(enter, Math.min(...times)), Math.min(leave, Math.max(...times))];
  }
  return enter < leave;
}

/** What a path pays: for each step, and more for each of these. */
const COST = {
  step: 10, shared: 7, turn: 45, crossing: 60, nearBox: 25, nearPath: 8, overEdge: 30,
  fromAbove: 30, fromRight: 80, fromBelow: 70, nearTip: 150,
};

/** @type {(arrangement: Arrangement, urgent: Set<Port>) => Path[]} A path that found no way has no points. */
function route({ spots, width, height, heapLeft }, urgent) {
  const [across, down] = [width / GRID + 3, height / GRID + 3];
  const moves = [1, across, -1, -across];
  /** @type {(x: number, y: number) => number} */
  const nodeAt = (x, y) => (y / GRID + 1) * across + x / GRID + 1;
  /** @type {(node: number) => [number, number]} */
  const pointAt = (node) => [(node % across - 1) * GRID, (Math.floor(node / across) - 1) * GRID];
  // For each node: the box that covers it, what it costs, and whose arrows pass through it level and upright.
  const [cover, toll, ...owners] = range(4).map(() => new Int32Array(across * down));
  // An arrow on the picture's very edge would be cut in half.
  cover.fill(-1);
  for (let y = GRID; y < height; y += GRID) cover.fill(0, nodeAt(GRID, y), nodeAt(width, y));
  spots.forEach(({ x, y, width, height }, index) => {
    for (let row = y - GRID; row <= y + height + GRID; row += GRID) {
      toll.fill(COST.nearBox, nodeAt(x - GRID, row), nodeAt(x + width + GRID, row) + 1);
      if (row >= y && row <= y + height) cover.fill(index + 1, nodeAt(x, row), nodeAt(x + width, row) + 1);
    }
  });
  /** @type {(node: number, direction: number, owner: number) => void} */
  const claim = (node, direction, owner) => {
    owners[direction % 2][node] = owners[direction % 2][node + moves[direction]] = owner;
    for (const side of [1, 3]) toll[node + moves[(direction + side) % 4]] ||= COST.nearPath;
  };

  const indices = new Map(spots.map((spot, index) => [spot.box.id, index]));
  const arrows = spots.flatMap((spot) => spot.box.ports.flatMap((port) => {
    const index = indices.get(port.target);
    if (index === undefined) return [];
    // An arrow to or from the method area takes the side that faces its target.
    const turnsBack = spot.box.area === "classes" ? spot.x > heapLeft : spots[index].box.area === "classes" && spots[index].x < heapLeft;
    const direction = port.side === "down" ? 1 : port.side === "left" || turnsBack ? 2 : 0;
    const [x, y] = direction === 1 ? [spot.x + snap(port.offset), spot.y + spot.height]
      : [spot.x + (direction ? 0 : spot.width), spot.y + snap(port.offset)];
    const [start, goal] = [nodeAt(x, y), spots[index]];
    // Arrows of two colours do not merge either.
    const owner = 1 + index + spots.length * AREAS.indexOf(spot.box.area);
    [start, start + moves[direction]].forEach((node) => claim(node, direction, owner));
    /** @type {Path} */
    const path = { from: spot.box, port, points: [] };
    const distance = urgent.has(port) ? 0 : Math.abs(goal.x - x) + Math.abs(goal.y - y);
    return [{ path, spot, x, y, start, direction, goal, owner, distance }];
  }));
  const starts = new Set(arrows.map((arrow) => arrow.start));

  // The edge to a child just below is a straight line.
  for (const { path, spot, x, y, goal, owner } of arrows) {
    /** @type {[number, number]} */
    const tip = [goal.x + snap(goal.width / 2), goal.y];
    const isChild = path.port.side === "down" && tip[1] > y && tip[1] - y <= 12 * GRID && tip[0] !== x && Math.abs(tip[0] - x) < 12 * (tip[1] - y);
    if (!isChild || spots.some((other) => other !== spot && other !== goal && crosses([x, y], tip, other, 3))) continue;
    path.points = [[x, y], tip];
    owners[1][nodeAt(...tip) - across] ||= owner;
    for (let part = 0; part <= 40; part++) toll[nodeAt(snap(x + (tip[0] - x) * part / 40), snap(y + (tip[1] - y) * part / 40))] = COST.overEdge;
  }

  // A state is a node and the direction in which it was entered.
  const [costs, parents, seen] = range(3).map(() => new Int32Array(4 * across * down));
  const unrouted = arrows.filter((arrow) => !arrow.path.points.length).sort((one, other) => one.distance - other.distance);
  unrouted.forEach(({ path, start, direction, goal, owner }, turn) => {
    const [left, top] = [goal.x / GRID + 1, goal.y / GRID + 1];
    const [right, bottom] = [left + goal.width / GRID, top + goal.height / GRID];
    /** @type {number[][]} The states to go on from, by their estimated total cost. */
    const queue = [];
    let cheapest = Infinity;
    /** @type {(state: number, parent: number, cost: number) => void} */
    const offer = (state, parent, cost) => {
      if (seen[state] === turn + 1 && costs[state] <= cost) return;
      seen[state] = turn + 1;
      costs[state] = cost;
      parents[state] = parent;
      const x = (state >> 2) % across, y = ((state >> 2) - x) / across;
      const dx = Math.max(left - x, x - right, 0), dy = Math.max(top - y, y - bottom, 0);
      const estimate = cost + (COST.step + 1) * (dx + dy) + (dx && dy ? COST.turn : 0);
      (queue[estimate] ??= []).push(state);
      cheapest = Math.min(cheapest, estimate);
    };
    if (!cover[start + moves[direction]]) offer(4 * (start + moves[direction]) + direction, 4 * start + direction, 0);
    while (cheapest < queue.length) {
      const state = queue[cheapest]?.pop();
      if (state === undefined) {
        cheapest++;
        continue;
      }
      const node = state >> 2, heading = state & 3;
      if (cover[node]) {
        path.points = [pointAt(node)];
        for (let at = state; at >> 2 !== start; at = parents[at]) {
          claim(parents[at] >> 2, at & 3, owner);
          if ((parents[at] & 3) !== (at & 3) || parents[at] >> 2 === start) path.points.unshift(pointAt(parents[at] >> 2));
        }
        return;
      }
      for (let next = 0; next < 4; next++) {
        const ahead = node + moves[next], lane = owners[next % 2], isStraight = next === heading;
        if (next === (heading ^ 2) || (lane[ahead] || owner) !== owner || (lane[node] || owner) !== owner) continue;
        if (!isStraight && parents[state] >> 2 === start) continue;
        let cost = costs[state] + (lane[ahead] ? COST.shared : COST.step + toll[ahead]) + (isStraight ? 0 : COST.turn);
        if (cover[ahead]) {
          // It ends head on, away from the corners, and best at the object's name.
          const x = ahead % across, y = (ahead - x) / across;
          const isAtSide = next % 2 ? x > left && x < right : y > top && y < bottom;
          if (spots[cover[ahead] - 1] !== goal || !isStraight || !isAtSide || starts.has(ahead)) continue;
          const offCenter = next % 2 ? Math.abs(x - (left + right) / 2) : Math.abs(y - top - 2);
          const isCrowded = [1, 3].some((side) => (lane[node + moves[(next + side) % 4]] || owner) !== owner);
          cost += Math.round(Math.min(12 * offCenter, 75)) + (isCrowded ? COST.nearTip : 0)
            + [0, COST.fromAbove, direction === 2 ? 0 : COST.fromRight, COST.fromBelow][next];
        } else if ((owners[1 - next % 2][ahead] || owner) !== owner) cost += COST.crossing;
        offer(4 * ahead + next, state, cost);
      }
    }
  });
  return arrows.map((arrow) => arrow.path);
}
