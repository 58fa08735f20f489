// What must hold for every picture, and a seeded search for a heap that breaks it.

function overlap(one, other) {
  return one.x < other.x + other.width && other.x < one.x + one.width && one.y < other.y + other.height && other.y < one.y + one.height;
}

/** Whether a stretch enters a box, by more than a pixel. */
function enters(from, to, spot) {
  const bounds = { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) };
  const parts = Math.ceil(Math.hypot(bounds.width, bounds.height) / 2);
  return overlap(bounds, spot) && range(parts + 1).some((part) => {
    const x = from.x + (to.x - from.x) * part / parts;
    const y = from.y + (to.y - from.y) * part / parts;
    return x > spot.x + 1 && x < spot.x + spot.width - 1 && y > spot.y + 1 && y < spot.y + spot.height - 1;
  });
}

function touches({ x, y }, spot) {
  return x >= spot.x && x <= spot.x + spot.width && y >= spot.y && y <= spot.y + spot.height;
}

/** Whether two stretches have a part in common. */
function share({ from, to }, other) {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const ends = [other.from, other.to];
  const along = ends.map((end) => ((end.x - from.x) * dx + (end.y - from.y) * dy) / (dx * dx + dy * dy));
  return ends.every((end) => sideOf(from, to, end) === 0) && Math.min(...along) < 1 && Math.max(...along) > 0;
}

const stretchesOf = (points) => points.slice(1).map((to, index) => ({ from: points[index], to }));

function checkLayout({ spots, paths, width, height }) {
  const byName = new Map(spots.map((spot) => [spot.box.id, spot]));
  for (const spot of spots) {
    check(spot.x >= 0 && spot.y >= 0 && spot.x + spot.width <= width && spot.y + spot.height <= height, `${spot.box.id} is outside`);
    check(!spots.some((other) => other !== spot && overlap(spot, other)), `${spot.box.id} overlaps a box`);
  }
  same(paths.length, spots.flatMap((spot) => spot.box.ports).filter((port) => byName.has(port.target)).length);
  const earlier = [];
  for (const { from, port: { target }, points } of paths) {
    const arrow = `the arrow from ${from.id} to ${target}`;
    check(points.length > 1 && touches(points[0], byName.get(from.id)) && touches(points.at(-1), byName.get(target)), `${arrow} misses`);
    for (const stretch of stretchesOf(points)) {
      check(!spots.some((spot) => enters(stretch.from, stretch.to, spot)), `${arrow} crosses a box`);
      check(!earlier.some((other) => other.target !== target && share(stretch, other)), `${arrow} shares a segment`);
      earlier.push({ ...stretch, target });
    }
  }
}

/** No edge of a graph runs through a box, and at most this many pairs cross. */
function checkEdges(mostCrossings) {
  const { spots, edges } = shown.layout;
  const stretches = edges.flatMap((edge) => stretchesOf(edge.points));
  check(!stretches.some(({ from, to }) => spots.some((spot) => enters(from, to, spot))), "an edge runs through a box");
  const crossings = stretches.flatMap((one) => stretches.filter((other) => intersect(one.from, one.to, other.from, other.to)));
  check(crossings.length / 2 <= mostCrossings, `${crossings.length / 2} pairs of edges cross`);
}

/** Frames, classes, and up to 24 list nodes, tree nodes, arrays and other objects, which refer to each other at random. */
function randomHeap(below) {
  const count = 1 + below(24);
  const box = (id, area, rows, more) => {
    const ports = range(rows).filter(() => below(2)).map((row) => ({ side: "right", offset: 36 + 24 * row, target: `#${below(count)}` }));
    return { id, area, width: 96 + 12 * below(8), height: 24 + 24 * rows, ports, ...more };
  };
  const objects = range(count).map((age) => {
    const object = box(`#${age}`, "heap", below(4), { age });
    const hang = (offsets) => {
      object.height += 36;
      object.ports.push(...offsets.map((offset) => ({ side: "down", offset, target: `#${below(3) ? below(count) : age + 1}`, isLink: true })));
    };
    switch (below(5)) {
      case 0: object.ports.forEach((port, index) => Object.assign(port, index ? { side: "left", isWeak: true } : { isLink: true })); break;
      case 1: hang([object.width / 4, object.width * 3 / 4]); return { ...object, role: "tree" };
      case 2: hang(range(below(4)).map((index) => 15 + 30 * index)); return { ...object, role: "collection" };
    }
    return object;
  });
  return [
    ...range(1 + below(4)).map((index) => box(`frame ${index}`, "stack", below(6))),
    ...range(below(4)).map((index) => box(`class ${index}`, "classes", below(3))),
    { id: "heap", area: "heap", role: "heading", width: 48, height: 24, ports: [] },
    ...objects,
  ];
}

story("layout: random heaps", "endings Fib", (isThorough) => {
  for (let seed = 1; seed <= (isThorough ? 400 : 40); seed++) {
    const below = randomNumbers(seed);
    const boxes = randomHeap(below);
    const room = { width: 400 + below(1000), height: below(4) ? 400 + below(500) : Infinity };
    try {
      const first = layout(boxes, room);
      same(first.spots.length, boxes.length);
      checkLayout(first);
      // The next step lacks one object, and starts from these places.
      checkLayout(layout(boxes.toSpliced(boxes.findIndex((box) => box.id === "#0"), 1), room, first));
    } catch (error) {
      throw new Error(`seed ${seed}: ${error.message}`, { cause: error });
    }
  }
});
