// What must hold for every picture, and a seeded search for a heap that breaks it.

function checkLayout({ spots, paths, width, height }) {
  /** Whether a stretch enters a box, by more than a pixel. */
  const enters = ([x, y], [toX, toY], spot) => range(1 + Math.ceil(Math.hypot(toX - x, toY - y) / 2)).some((step, _, steps) => {
    const [atX, atY] = [x + (toX - x) * step / (steps.length - 1), y + (toY - y) * step / (steps.length - 1)];
    return atX > spot.x + 1 && atX < spot.x + spot.width - 1 && atY > spot.y + 1 && atY < spot.y + spot.height - 1;
  });
  const touches = ([x, y], spot) => x >= spot.x && x <= spot.x + spot.width && y >= spot.y && y <= spot.y + spot.height;
  const overlap = (one, other) => one.x < other.x + other.width && other.x < one.x + one.width
    && one.y < other.y + other.height && other.y < one.y + one.height;
  const share = ([[x, y], [toX, toY]], ends) => {
    const [dx, dy] = [toX - x, toY - y];
    const along = ends.map(([endX, endY]) => ((endX - x) * dx + (endY - y) * dy) / (dx * dx + dy * dy));
    return ends.every(([endX, endY]) => (endX - x) * dy === (endY - y) * dx) && Math.min(...along) < 1 && Math.max(...along) > 0;
  };

  const byName = new Map(spots.map((spot) => [spot.box.id, spot]));
  for (const spot of spots) {
    check(spot.x >= 0 && spot.y >= 0 && spot.x + spot.width <= width && spot.y + spot.height <= height, `${spot.box.id} is outside`);
    check(!spots.some((other) => other !== spot && overlap(spot, other)), `${spot.box.id} overlaps a box`);
  }
  same(paths.length, spots.flatMap((spot) => spot.box.ports).filter((port) => byName.has(port.target)).length);
  const stretches = [];
  for (const { from, port: { target }, points } of paths) {
    const arrow = `the arrow from ${from.id} to ${target}`;
    check(points.length > 1 && touches(points[0], byName.get(from.id)) && touches(points.at(-1), byName.get(target)), `${arrow} misses`);
    for (const ends of points.slice(1).map((end, index) => [points[index], end])) {
      const [[x, y], [toX, toY]] = ends;
      const bounds = { x: Math.min(x, toX), y: Math.min(y, toY), width: Math.abs(toX - x), height: Math.abs(toY - y) };
      check(!spots.some((spot) => overlap(bounds, spot) && enters(...ends, spot)), `${arrow} crosses a box`);
      check(!stretches.some((other) => other.target !== target && share(ends, other.ends)), `${arrow} shares a segment`);
      stretches.push({ target, ends });
    }
  }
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
    let state = seed * 7919;
    const below = (limit) => (state = state * 48271 % 2147483647) % limit;
    const [boxes, width, height] = [randomHeap(below), 400 + below(1000), below(4) ? 400 + below(500) : Infinity];
    try {
      const first = layout(boxes, width, height);
      same(first.spots.length, boxes.length);
      checkLayout(first);
      // The next step lacks one object, and starts from these places.
      checkLayout(layout(boxes.toSpliced(boxes.findIndex((box) => box.id === "#0"), 1), width, height, first));
    } catch (error) {
      throw new Error(`seed ${seed}: ${error.message}`, { cause: error });
    }
  }
});
