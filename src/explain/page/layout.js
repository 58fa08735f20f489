// From boxes and their references to places. It knows nothing of the page or of Java.
//
// Each object hangs on the first reference to it, which makes a forest, and each tree is drawn in its own way:
//
//   a chain  □→□→□      a tree or a row    □        anything else   □→□
//                                         ↙ ↘                       □→□
//
// The vertices of a graph are placed together, by graph-layout.js. Given the arrangement of the step before, each tree
// stays where it was, unless another has grown into that place. routing.js then finds the arrows their ways.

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
 * @property {"tree" | "collection" | "vertex" | "heading" | "footer"} [role]
 * @property {{holder: string, top: number}} [beside] Of a part of a table.
 * @property {{target: string, label: string, isChanged: boolean}[]} [edges] Of a vertex.
 * @property {number} [graphRoom] The width that its graph may take. It does not depend on the zoom, so nor does the shape.
 */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{box: Box} & Point & Size} Spot */
/**
 * @typedef {{spots: Spot[], isBroken?: boolean} & Size} Block The first spot is that of its head. It is broken if a
 *   chain or a row in it takes several lines.
 */
/** @typedef {{block: Block} & Point} PlacedBlock */
/** @typedef {Block & {heapLeft: number, heapSize: Size, classesLeft: number, classesTop: number}} Arrangement */

/** @type {Box["area"][]} */
const AREAS = ["stack", "heap", "classes"];
const GRID = 6;
const MARGIN = 2 * GRID;
const TABLE_GAP = 4 * GRID;
/** What the picture needs beyond its areas: to the right of the heap, and above and below any area. */
const RIM = { width: 3 * GRID, height: 3 * GRID };

/** @param {number} length */
function snap(length) {
  return Math.round(length / GRID) * GRID;
}

/** @param {number} length */
function snapDown(length) {
  return Math.floor(length / GRID) * GRID;
}

/** @type {(parts: PlacedBlock[]) => Block} */
function join(parts) {
  const left = Math.min(0, ...parts.map((part) => part.x));
  /** @type {Block} */
  const all = { spots: [], width: 0, height: 0 };
  for (const { block, x, y } of parts) {
    for (const spot of block.spots) {
      all.spots.push({ box: spot.box, x: spot.x + x - left, y: spot.y + y, width: spot.width, height: spot.height });
    }
    all.isBroken ||= block.isBroken;
    all.width = Math.max(all.width, x - left + block.width);
    all.height = Math.max(all.height, y + block.height);
  }
  return all;
}

/** @type {(box: Box, width?: number) => Block} */
function alone(box, width = box.width) {
  return { spots: [{ box, x: 0, y: 0, width, height: box.height }], width, height: box.height };
}

/** @type {(blocks: Block[], room: number, across: number, down: number) => Block} Side by side, in lines like text. */
function flow(blocks, room, across, down) {
  const parts = [];
  let x = 0;
  let y = 0;
  let bottom = 0;
  for (const block of blocks) {
    if (x > 0 && x + block.width > room) {
      x = 0;
      y = bottom + down;
    }
    parts.push({ block, x, y });
    x += block.width + across;
    bottom = Math.max(bottom, y + block.height);
  }
  return join(parts);
}

/** @type {(blocks: Block[], room: number, across: number, down: number) => Block} They belong into one line. */
function inLine(blocks, room, across, down) {
  const all = flow(blocks, room, across, down);
  all.isBroken ||= all.height > Math.max(...blocks.map((it) => it.height));
  return all;
}

/** @type {(blocks: Block[], gap: number) => Block} Side by side, each as close to the others as their outlines allow. */
function nestle(blocks, gap) {
  /** @type {PlacedBlock[]} */
  const parts = [];
  // The arrows to a box need the room above it.
  const headroom = 7 * GRID;
  for (const block of blocks) {
    let x = parts.at(-1)?.x ?? 0;
    if (parts.length) x -= block.width;
    for (const part of parts) {
      for (const left of part.block.spots) {
        for (const right of block.spots) {
          const areLevel = left.y - headroom < right.y + right.height && right.y - headroom < left.y + left.height;
          if (areLevel) x = Math.max(x, part.x + left.x + left.width + gap - right.x);
        }
      }
    }
    parts.push({ block, x, y: 0 });
  }
  return join(parts);
}

/** @type {(boxes: Box[], width: number) => Block} */
function column(boxes, width) {
  return flow(
    boxes.map((box) => alone(box, width)),
    0,
    0,
    GRID,
  );
}

/** @param {Box[]} boxes */
function columnWidth(boxes) {
  return Math.max(20 * GRID, ...boxes.map((box) => box.width));
}

/** @param {Box[]} boxes */
function columnHeight(boxes) {
  return sum(boxes.map((box) => box.height + GRID)) - GRID;
}

/** @param {Box[]} boxes The room that the arrows from these need beside them. */
function gutter(boxes) {
  const targets = new Set(boxes.flatMap((box) => box.ports.map((port) => port.target))).size;
  return GRID * Math.max(7, Math.min(4 + targets, 8 + (targets >> 1)));
}

/**
 * The stack is on the left, and the method area on the right. If the heap needs that room, the method area goes below
 * the stack, or else below the heap.
 * @param {Box[]} boxes
 * @param {Size} room
 * @param {Arrangement} [earlier]
 * @param {number} [spread] How many times the usual room there is between boxes.
 * @returns {Arrangement}
 */
function arrange(boxes, room, earlier, spread = 1) {
  const [stack, heap, classes] = AREAS.map((area) => boxes.filter((box) => box.area === area));
  const named = new Set([...stack, ...classes].flatMap((box) => box.ports.map((port) => port.target)));
  /** @param {Box[]} leftColumn */
  const leftOfHeap = (leftColumn) => {
    return Math.max(MARGIN + columnWidth(leftColumn) + spread * gutter(leftColumn), earlier?.heapLeft ?? 0);
  };
  /** @type {(left: number, right: number) => Block} */
  const heapBetween = (left, right) =>
    arrangeHeap(heap, named, { width: right - left, height: room.height }, earlier, spread);

  let stackWidth = columnWidth(stack);
  let classesWidth = columnWidth(classes);
  let classesLeft = snapDown(room.width - MARGIN - classesWidth);
  let classesTop = GRID;
  let heapLeft = leftOfHeap(stack);
  let objects = heapBetween(heapLeft, room.width - RIM.width);
  const heapLimit = classesLeft - spread * gutter(classes) + MARGIN;
  const fitsBelowStack = columnHeight([...stack, ...classes]) + MARGIN + RIM.height <= room.height;
  const lowest = Number.isFinite(room.height) ? snapDown(room.height - MARGIN - columnHeight(classes)) : 0;
  const isInTheWay = () => heapLeft + objects.width > heapLimit && objects.height + 4 * GRID > classesTop;
  if (!fitsBelowStack && isInTheWay() && classesLeft > heapLeft && objects.height + 4 * GRID <= lowest) {
    classesTop = lowest;
  }
  if (!fitsBelowStack && isInTheWay()) {
    const narrow = heapBetween(heapLeft, heapLimit);
    if (narrow.height + RIM.height <= room.height) objects = narrow;
  }
  if (isInTheWay() || classesLeft <= heapLeft || (earlier?.classesLeft === MARGIN && fitsBelowStack)) {
    stackWidth = Math.max(stackWidth, classesWidth);
    classesWidth = stackWidth;
    heapLeft = leftOfHeap([...stack, ...classes]);
    objects = heapBetween(heapLeft, room.width - RIM.width);
    classesLeft = MARGIN;
    classesTop = Math.max(columnHeight(stack) + 3 * GRID, lowest);
  }
  const all = join([
    { block: column(stack, stackWidth), x: MARGIN, y: GRID },
    { block: objects, x: heapLeft, y: GRID },
    { block: column(classes, classesWidth), x: classesLeft, y: classesTop },
  ]);
  const width = Math.max(heapLeft + objects.width + RIM.width * spread, classesLeft + classesWidth + MARGIN);
  const heapSize = { width: objects.width, height: objects.height };
  return { ...all, width, height: all.height + MARGIN * spread, heapLeft, heapSize, classesLeft, classesTop };
}

/**
 * @param {Box[]} boxes
 * @param {Set<string>} named Those that a variable refers to.
 * @param {Size} room
 * @param {Arrangement | undefined} earlier
 * @param {number} spread
 */
function arrangeHeap(boxes, named, room, earlier, spread) {
  const gap = GRID * (spread > 1 ? 3 * spread : 2);
  const headings = boxes.filter((box) => box.role === "heading").map((box) => alone(box));
  const footers = boxes.filter((box) => box.role === "footer").map((box) => alone(box));
  const footer = footers.length ? [flow(footers, room.width, 3 * GRID, GRID)] : [];
  const top = GRID + sum(headings.map((heading) => heading.height + gap));
  const bottom = sum(footer.map((block) => block.height + gap)) + MARGIN;
  const inner = { width: room.width, height: room.height - top - bottom };

  const places = new Map(earlier?.spots.map(({ box, x, y }) => [box.id, { x: x - earlier.heapLeft, y: y - top }]));
  const objects = boxes.filter((box) => box.role !== "heading" && box.role !== "footer");
  const between = 4 * GRID * spread;
  const { trees } = new Forest(objects, inner, spread, new Set());
  let packed = pack(trees, inner, between, places);
  const fits = (/** @type {Block} */ block) => block.width <= inner.width && block.height <= inner.height;
  // Packing the large ones first leaves fewer holes, and so do smaller trees.
  for (const roots of earlier ? [] : [undefined, named]) {
    if (fits(packed)) break;
    const blocks = roots ? new Forest(objects, inner, spread, roots).trees : trees;
    const tight = pack(
      blocks.toSorted((one, other) => other.height - one.height),
      inner,
      between,
      places,
    );
    if (fits(tight)) packed = { ...tight, isBroken: true };
  }
  return flow([...headings, packed, ...footer], 0, 0, gap);
}

/** @type {(block: Block, places: Map<string, Point>) => Point & {votes: number}} Where the most of its boxes were. */
function earlierPlace(block, places) {
  /** @type {Map<string, Point[]>} */
  const corners = new Map();
  for (const spot of block.spots) {
    const place = places.get(spot.box.id);
    if (!place) continue;
    const corner = { x: place.x - spot.x, y: place.y - spot.y };
    addTo(corners, `${corner.x} ${corner.y}`, corner);
  }
  let best = { x: 0, y: 0, votes: 0 };
  for (const same of corners.values()) if (same.length > best.votes) best = { ...same[0], votes: same.length };
  return best;
}

/**
 * A block that was drawn before stays in its place. A new one goes below the others, or beside them once that is full.
 * @type {(blocks: Block[], room: Size, gap: number, places: Map<string, Point>) => Block}
 */
function pack(blocks, room, gap, places) {
  /** @type {PlacedBlock[]} */
  const placed = [];
  /** @type {(block: Block, x: number, y: number) => PlacedBlock} The first free place from `y` downward. */
  const drop = (block, x, y) => {
    const obstacle = placed.find(
      (other) =>
        x < other.x + other.block.width + gap &&
        other.x < x + block.width + gap &&
        y < other.y + other.block.height + gap &&
        other.y < y + block.height + gap,
    );
    return obstacle ? drop(block, x, obstacle.y + obstacle.block.height + gap) : { block, x, y };
  };

  const wishes = blocks.map((block) => ({ block, ...earlierPlace(block, places) }));
  for (const { block, x, y } of wishes.filter((it) => it.votes).sort((one, other) => other.votes - one.votes)) {
    placed.push(drop(block, Math.max(0, Math.min(x, snapDown(room.width - block.width))), Math.max(0, y)));
  }
  for (const { block } of wishes.filter((it) => !it.votes)) {
    let best = drop(block, 0, 0);
    const edges = new Set(placed.map((other) => other.x + other.block.width + gap + MARGIN));
    for (const x of [...edges].sort((one, other) => one - other)) {
      if (best.y + block.height <= room.height || x + block.width > room.width) break;
      const beside = drop(block, x, 0);
      if (beside.y < best.y) best = beside;
    }
    placed.push(best);
  }
  return join(placed);
}

class Forest {
  /** @param {Box[]} boxes @param {Size} room @param {number} spread @param {Set<string>} roots Only a link holds these. */
  constructor(boxes, room, spread, roots) {
    /** @type {Set<string>} */
    this.roots = roots;
    this.room = room;
    this.unit = GRID * spread;
    /** @type {Map<string, Box[]>} The head and the rows of each holder's table. */
    this.tables = new Map();
    for (const box of boxes) if (box.beside) addTo(this.tables, box.beside.holder, box);
    const vertices = boxes.filter((box) => box.role === "vertex");
    const others = boxes.filter((box) => box.role !== "vertex" && !box.beside);
    /** Those that hang on no other yet. */
    this.waiting = new Map(others.map((box) => [box.id, box]));
    /** @type {Map<Box, {port: Port, child: Box}[]>} */
    this.children = new Map();

    const held = new Set();
    for (const box of others) {
      for (const port of box.ports) if (this.holds(port) && port.target !== box.id) held.add(port.target);
    }
    const byAge = others.toSorted((one, other) => (one.age ?? 0) - (other.age ?? 0));
    /** @type {Block[]} */
    this.trees = vertices.length ? [arrangeGraph(vertices, spread)] : [];
    // What is still waiting after those that nothing holds is part of a cycle.
    for (const root of [...byAge.filter((box) => !held.has(box.id)), ...byAge]) {
      if (!this.waiting.delete(root.id)) continue;
      this.adopt(root);
      this.trees.push(this.tree(root));
    }
    /** @param {Block} tree */
    const ageOf = (tree) => Math.min(...tree.spots.map((spot) => spot.box.age ?? Number.MAX_SAFE_INTEGER));
    this.trees.sort((one, other) => ageOf(one) - ageOf(other));
  }

  /** @param {Port} port Whether its target may hang on it. */
  holds(port) {
    return !port.isWeak && (Boolean(port.isLink) || !this.roots.has(port.target));
  }

  /** @param {Box} box A tree or a collection takes all its children at once. Others follow one reference to its end first. */
  adopt(box) {
    const own = [];
    for (const port of box.ports) {
      const child = this.holds(port) ? this.waiting.get(port.target) : undefined;
      if (!child) continue;
      this.waiting.delete(child.id);
      own.push({ port, child });
      if (!box.role) this.adopt(child);
    }
    this.children.set(box, own);
    if (box.role) own.forEach(({ child }) => this.adopt(child));
  }

  /** @param {Box} box */
  successor(box) {
    return this.children.get(box)?.find(({ port }) => port.isLink && port.side === "right")?.child;
  }

  /** @param {Box} root What a single object holds goes below it, if it is too wide to go beside it. */
  tree(root) {
    const { width } = this.room;
    const beside = this.chain(root, width);
    const children = this.children.get(root) ?? [];
    const isSingle = !root.role && !this.successor(root) && children.every(({ port }) => port.side !== "down");
    if (!isSingle || (beside.width <= width && !beside.isBroken)) return beside;
    return flow([alone(root), ...children.map(({ child }) => this.chain(child, width))], 0, 0, 5 * this.unit);
  }

  /** @type {(head: Box, width: number) => Block} */
  chain(head, width) {
    const links = [];
    for (let link = /** @type {Box | undefined} */ (head); link; link = this.successor(link)) {
      links.push(this.family(link, width));
    }
    return links.length === 1 ? links[0] : inLine(links, width, 5 * this.unit, 7 * this.unit);
  }

  /** @type {(box: Box, width: number) => Block} A box with all that hangs on it, but for the rest of its chain. */
  family(box, width) {
    const successor = this.successor(box);
    const own = (this.children.get(box) ?? []).filter(({ child }) => child !== successor);
    const below = own.filter(({ port }) => port.side === "down");
    const beside = own.filter(({ port }) => port.side !== "down");
    let block = this.withTable(box);
    if (below.length) block = this.withChildrenBelow(block, below, width);
    // Arrows that leave its bottom for other trees need lanes there.
    const lanes = box.ports.filter((port) => port.side === "down").length - below.length;
    if (lanes) block.height = Math.max(block.height, box.height + (1 + lanes) * this.unit);
    return beside.length ? this.withChildrenBeside(block, beside, width) : block;
  }

  /** @param {Box} box */
  withTable(box) {
    const x = box.width + (TABLE_GAP * this.unit) / GRID;
    const table = (this.tables.get(box.id) ?? []).map((part) => ({ block: alone(part), x, y: part.beside?.top ?? 0 }));
    return table.length ? join([{ block: alone(box), x: 0, y: 0 }, ...table]) : alone(box);
  }

  /** @type {(block: Block, children: {port: Port, child: Box}[], width: number) => Block} */
  withChildrenBelow(block, children, width) {
    const { box } = block.spots[0];
    const { unit } = this;
    const isTree = box.role === "tree";
    const subtrees = children.map(({ child }) => this.chain(child, width));
    // An arrow that leaves a box at its side needs room to turn.
    const hasSideArrows = subtrees.some(({ spots }) =>
      spots.some((spot) => spot.box.ports.some((port) => port.side !== "down")),
    );
    const across = (hasSideArrows ? 4 : 2) * unit;
    const row = isTree ? nestle(subtrees, across) : inLine(subtrees, width, across, 6 * unit);
    const shifts = children.map(({ port, child }) => {
      const x = row.spots.find((spot) => spot.box === child)?.x ?? 0;
      // An only child leans to its side, so that left and right can be told apart.
      const lean = (port.offset - box.width / 2) * (isTree ? 2 : 1);
      return box.width / 2 + lean - x - child.width / 2;
    });
    let shift = snap(sum(shifts) / shifts.length);
    if (!isTree) shift = Math.min(shift, Math.max(0, snapDown(width - row.width)));
    const gap = (children.length > 2 ? 7 : 5) * unit;
    return join([
      { block, x: 0, y: 0 },
      { block: row, x: shift, y: block.height + gap },
    ]);
  }

  /**
   * Each is level with its reference if it can be. Where they would not fit one below the other, they take more columns.
   * @type {(block: Block, children: {port: Port, child: Box}[], width: number) => Block}
   */
  withChildrenBeside(block, children, width) {
    const { unit } = this;
    const parts = [{ block, x: 0, y: 0 }];
    let x = block.width + unit * (3 + 2 * Math.min(children.length, 5));
    let y = 0;
    let right = x;
    let isFirstColumn = true;
    for (const { port, child } of children) {
      const inner = this.chain(child, width - x);
      const nextColumn = right + 8 * unit;
      if (y > 0 && y + inner.height > this.room.height && nextColumn + inner.width <= width) {
        x = nextColumn;
        y = 0;
        isFirstColumn = false;
      }
      if (isFirstColumn) y = Math.max(y, snap(port.offset) - 2 * GRID);
      parts.push({ block: inner, x, y });
      y += inner.height + 3 * unit;
      right = Math.max(right, x + inner.width);
    }
    const all = join(parts);
    if (all.width <= width || block.spots[0].box.role) return all;
    // Each reference of a long path takes it further to the right, so here it starts over.
    const column = flow(
      parts.map((part) => part.block),
      0,
      0,
      5 * unit,
    );
    return { ...column, isBroken: true };
  }
}
