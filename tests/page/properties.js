// What must hold at every step, tried on heaps and runs that a seed decides, and on the programs of courses.

const recordOf = (element) => records[Number(element.dataset.id.slice(1))];

function checkNames() {
  const titles = texts(".object > h3 > .title");
  same(titles, [...new Set(titles)]);
}

/** Each cell of an array or a list has the value at the index that is written above it. */
function checkIndices() {
  for (const box of all(".object")) {
    const contents = contentsOf(states.now, recordOf(box));
    if (contents?.sort !== "list") continue;
    const holder = shown.layout.spots.find((spot) => spot.box.id === box.dataset.id).box.beside?.holder;
    const head = all(`[data-id="head ${holder}"] .cell`);
    for (const cell of box.querySelectorAll(".strip .cell:not(.note)")) {
      const { left, right } = cell.getBoundingClientRect();
      const isAbove = (it) => Math.abs(it.getBoundingClientRect().left - left) < 1 && Math.abs(it.getBoundingClientRect().right - right) < 1;
      const label = holder ? head.find(isAbove) : cell.querySelector(".name");
      check(label, `a cell of ${box.dataset.name} has no index above it`);
      const { value } = contents.at(Number(label.textContent));
      if (!boxedIn(value)) same([box.dataset.name, cell.dataset.value], [box.dataset.name, describe(states.now, value)]);
    }
  }
}

/** If anything that the program holds is folded, the picture without any fold is too large at the smallest size. */
function checkFoldsAreNeeded() {
  const isFolded = all(".fold, .figure:not(.garbage) .absent").some((it) => !it.dataset.id?.startsWith("garbage"));
  if (!isFolded) return;
  const scene = new Scene(states.now, states.before);
  const { room } = new Fitter(scene, panelSize(), undefined);
  const roots = [...scene.stack(1000), ...scene.methodArea(1000)];
  const { figures } = new HeapScene(scene, roots, { objects: 1e4, entries: 1e4, garbage: 0, width: Infinity });
  const { width, height } = arrange(measure([...roots, ...figures], Infinity).map((it) => it.box), room);
  check(width > room.width || height > room.height, `${width}×${height} would fit into ${room.width}×${room.height}`);
}

/** It follows the references in memory by itself, from the variables of all frames and classes. */
function heldProgramObjects() {
  const { now } = states;
  const found = new Set();
  for (const frame of threads.flatMap((thread) => now.frames(thread))) {
    const inScope = frame.method.variables.filter((it) => frame.method.variableAt(it.slot, now.instruction(frame).pc) === it);
    for (const { slot } of inScope) found.add(now.target(frame, LOCALS + slot));
  }
  for (const record of statics.values()) {
    record.shape.fields.forEach(({ name }, index) => name.startsWith("$") || found.add(now.target(record, FIELDS + index)));
  }
  found.delete(undefined);
  for (const object of found) forEachReference(now, object, (target) => found.add(target));
  return [...found].filter((object) => !object.shape.isLibrary && !object.shape.element && boxedIn(object));
}

function checkArrows() {
  const { inlaid, scene } = shown.plan.draft.heap;
  const tips = new Set(all("#arrows g").map((arrow) => arrow.dataset.target));
  for (const { from, isMutual } of shown.layout.edges) if (isMutual) tips.add(from.box.id);
  const drawn = all(".object").map(recordOf);
  const held = new Set(heldProgramObjects());
  for (const object of drawn.filter((it) => held.has(it) || scene.reachability.isHeld(it))) {
    check(tips.has(idOf(object)), `no arrow leads to ${nameOf(states.now, object)}`);
  }
  const missing = [...held].filter((object) => !drawn.includes(object) && !inlaid.has(object));
  const counted = Number(texts('[data-id="objects moreObjects"]').join().replace(/\D/g, ""));
  check(missing.length <= counted, `${missing.map((it) => nameOf(states.now, it))} are missing, and ${counted} are counted`);
}

function checkTextFits() {
  for (const element of all(".box:not(.row) > h3, .box .remark, .figure .cell:not(.asked)")) {
    check(element.scrollWidth <= element.clientWidth + 1, `${element.textContent} sticks out of ${element.closest(".figure").dataset.name}`);
  }
}

function checkPicture() {
  checkLayout(shown.layout);
  checkNames();
  checkIndices();
  checkFoldsAreNeeded();
  checkArrows();
  checkTextFits();
}

/** The page without its scripts, which hold the whole run. */
const markup = () => document.querySelector("header").outerHTML + document.querySelector("main").outerHTML;

/** Asks about the next step, if there is anything to ask, and reveals it. Returns whether there was. */
function checkQuestion() {
  const from = current;
  const place = () => [caption().replace(/predict .*/, ""), texts(".current"), byId("counter").value, byId("position").hash];
  const before = { place: place(), markup: markup(), output: texts("#output") };
  press("ArrowRight");
  if (!view.question) return false;
  const asking = markup();
  same([current, place(), texts("#output")], [from, before.place, before.output]);
  press(" ");
  check(current > from && !all(".asked, .question").length, "the space bar reveals");
  for (const number of new Set(markup().match(/\b70\d{4}\b/g))) {
    const wasKnown = before.markup.includes(number) || wasInMemory(from, number);
    check(wasKnown || !asking.includes(number), `the question at ${from + 1} contains ${number}`);
  }
  return true;
}

function wasInMemory(step, text) {
  const printed = output.some((piece) => piece.step <= step && piece.text.includes(text));
  return printed || writes.values.subarray(0, timeline.ends[step]).some((value) => value > 0 && textAt(value) === text);
}

/** A click on a cell leads to a step after which the cell has the value, and it keeps it until where the click was. */
function checkWrite(below) {
  const candidates = shown.plan.draft.measured.flatMap((it) => cellsOf(it.figure)).filter((cell) => cell.watched);
  const { watched } = candidates[below(candidates.length)];
  const from = current;
  const valueAt = (step) => states.before.visit(step, (state) => watchedText(state, view.watch.watched));
  startWatching(watched);
  const write = view.watch.writes.find(({ step }) => step === current);
  check(write && write.shownAt <= from, `${watched.name} has no write before ${from + 1}`);
  const isExpired = watched.variable?.start === watched.variable?.end && watched.variable;
  for (const step of isExpired ? [] : [write.shownAt, write.shownAt + below(from - write.shownAt + 1)]) same(valueAt(step), valueAt(from));
  press("Escape");
}

for (const [seed, screen, library] of [[1, LAPTOP, ""], [2, PROJECTOR, ""], [3, LAPTOP, "--jdk $JDK17 "], [4, LAPTOP, ""]]) {
  story(`properties of random heaps, seed ${seed}`, `random ${library}Heaps ${seed}`, (isThorough) => {
    const end = states.now.seek(timeline.length - 1);
    const names = records.filter((record) => record.sort === "o").map((object) => nameOf(end, object));
    same(new Set(names).size, names.length);

    const below = randomNumbers(seed);
    const built = lineRuns[0].get(run.sources[0].lines.findIndex((line) => line.includes("// built")) + 1);
    const anywhere = range(isThorough ? 40 : 8).map(() => stops[BY_LINE][10 + below(stops[BY_LINE].length - 20)]);
    for (const step of [...built.slice(0, isThorough ? 30 : 12), ...anywhere]) {
      show(step);
      checkPicture();
      press("p");
      checkQuestion();
      press("p");
      checkPicture();
      checkWrite(below);
    }
  }, { screen });
}

const COURSES = [
  "Accounts", "BubbleSort", "Calculator", "Chaining", "DepthFirst", "Dijkstra", "EditDistance", "Grades", "Hanoi", "Memo",
  "Menu", "MergeSort", "MinHeap", "Payroll", "Prefixes", "Queens", "QuickSort", "Reverse", "SearchTree", "Trie",
];
for (const program of COURSES) {
  for (const screen of [LAPTOP, PROJECTOR]) {
    story(`the course program ${program} fits a slide at ${screen}`, `courses ${program}`, (isThorough) => {
      const slides = lineRuns[0].get(run.sources[0].lines.findIndex((line) => line.includes("// slide")) + 1);
      show(slides.at(-1));
      same(texts('[data-id="objects moreObjects"], .object:not(.garbage) .absent'), []);
      checkInView("#canvas");
      const stride = Math.ceil(stops[BY_LINE].length / (isThorough ? 25 : 5));
      for (const step of stops[BY_LINE].filter((_, index) => index % stride === 0)) {
        show(step);
        checkPicture();
      }
    }, { screen, input: "x\n1\nbuy milk\n1\nwalk dog\n2\n0\n" });
  }
}
