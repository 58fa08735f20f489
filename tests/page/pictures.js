// What the picture shows of students' programs.

for (const screen of [LAPTOP, PROJECTOR, PHONE]) {
  story(`a tree looks like a tree at ${screen}`, "tree Main", () => {
    jumpTo(11);
    checkLayout(shown.layout);
    same(cells(named("Tree#1")), { key: "50", left: "#2", right: "#3" });
    const [root, left, right] = [1, 2, 3].map((number) => rectangle(named(`Tree#${number}`)));
    check(left.x < root.x && root.x < right.x && left.y === right.y && left.y > root.bottom, "the children hang to both sides");
  }, { screen });
}

story("a tree's nodes move only when it grows", "tree Main", () => {
  const places = () => new Map(all(".object").map(({ dataset, style }) => [dataset.name, style.left + style.top]));
  let moves = 0;
  for (let before = places(); !caption().includes("seven"); before = places()) {
    press("ArrowRight");
    checkLayout(shown.layout);
    moves += [...places()].some(([name, place]) => (before.get(name) ?? place) !== place);
  }
  check(moves <= 7, `seven insertions move boxes at ${moves} steps`);
});

story("a list is a chain, and its garbage fades and goes", "structures Lists", () => {
  jumpTo(6);
  const nodes = [6, 5, 4, 3, 2, 1].map((number) => rectangle(named(`Node#${number}`)));
  check(nodes.slice(1).every((node, index) => node.y === nodes[0].y && node.x > nodes[index].right), "they are in a row");
  same(texts(".garbage .title"), []);
  stepTo("removed");
  same(texts(".garbage .title"), ["Node#5"]);
  stepTo("System.gc()");
  same(texts(".garbage .title"), ["Node#5"]);
  press("ArrowRight");
  says("#caption", /^gc/);
  same([all(named("Node#5")).length, all(".object").length], [0, 5]);
});

story("a matrix is a grid", "structures Matrix", () => {
  jumpTo(9);
  same(values(named("int[]#3")), ["3", "99", "9", "12", "15"]);
  same(new Set(all(".row .cell, .head .cell").map((cell) => Math.round(cell.getBoundingClientRect().x))).size, 5);
  same(texts(".row .changed .value"), ["99"]);
});

for (const program of ["Doubly", "Graph", "School"]) {
  story(`each picture of ${program} is tidy`, `structures ${program}`, () => eachStop(() => checkLayout(shown.layout)));
}

story("a map shows all its entries", "map13 Main", () => {
  jumpTo(7);
  const entries = Object.entries(cells(named("HashMap#1")));
  same([entries.length, entries.every(([key, value]) => key.toUpperCase() === value)], [13, true]);
});

story("a map opens to its buckets", "sparse Main", () => {
  jumpTo(6);
  same(cells(named("HashMap#1")), { 42: '"lab"', 101: '"office"' });
  click(".object .title", "HashMap#1");
  same(values(named("HashMap$Node[]#1")), ["null ×42", "HashMap$Node#1", "null ×58", "HashMap$Node#2", "null ×26"]);
});

for (const library of ["--no-jdk", "--jdk $JDK17"]) {
  story(`collections show their contents with ${library}`, `collections ${library} Main`, () => {
    jumpTo(17);
    const contents = (variable) => values(named(cells(".frame")[variable])).join(" ");
    same(["bag", "sb", "stack", "vec", "ht", "dbl", "of", "ll"].map(contents), ['"a" "b"', '"hi"', '"x"', '"v"', '"v"', '"b"', '"p" "q"', '"p" "q"']);
  });
}

story("strings can be objects, and only what changed is marked", "strings Main", () => {
  jumpTo(6);
  same(texts(".object .changed .value"), ['"x"']);
  press("s");
  const { a, b, c } = cells(".frame");
  check(a === b && a !== c, "two variables hold one string");
  same([a, c].map((name) => all(`${named(name)}.pooled`).length), [1, 0]);
});

story("two classes of one name are told apart", "instances Main", () => {
  jumpTo(1);
  same(texts(".frame.running .remark"), ["Copy#1"]);
  jumpTo(6);
  same(["Point#1", "Point#2"].flatMap((name) => texts(`${named(name)} .remark`)), ["Copy#1", "app"]);
  click(".object .title", "Point#1");
  const [link] = shown.layout.paths.filter((path) => path.port.target.startsWith("class"));
  same(lives.get(Number(link.port.target.slice(6))).loader, "Copy#1");
});

story("what runs and what changed stay in view", "big Main", () => {
  jumpTo(7);
  for (let step = 0; step < 12; step++) {
    [".frame.running", `.class${named("Main")}`].forEach((selector) => checkInView(selector));
    checkLayout(shown.layout);
    press("ArrowLeft");
  }
  // The 200 items, and their array.
  same(all(".object").length + countIn(".fold.in-heap"), 201);
});

story("folded frames are counted, and open", "deep Main", () => {
  jumpTo(4);
  same(all(".frame").length + countIn(".fold"), 52);
  same(values(named("int[]#1")), ["1", "2", "3"]);
  click(".fold button");
  same(all(".frame").length, 52);
});

story("folded locals are counted, and open", "wide Main", () => {
  jumpTo(34);
  same(values(".frame").length - 1 + countIn(".frame .absent"), 32);
  same(cells(".frame").v29, "29");
  click(".frame .absent button");
  same(values(".frame").length, 32);
});

story("folded threads are counted, and the running one is shown", "threads10 Main", () => {
  range(10).forEach(() => {
    jumpTo(12);
    checkInView(".frame.running");
    same(all(".thread.running").length, 1);
  });
  same(all(".thread").length + countIn(".fold.in-stack:has([title])"), 11);
});

story("a thread says what it waits for, and a lock who holds it", "monitors Main", () => {
  press("End");
  same(texts(".thread small"), ["blocked", "blocked"]);
  same(texts(".thread .remark"), ["wants the lock of Object#2", 'held by "other"', "wants the lock of Object#1", 'held by "main"']);
  same(texts(".object .remark"), ['locked by "main"', 'locked by "other"']);
});

story("of two threads of one name, one runs", "samename Main", () => {
  jumpTo(9);
  same(texts(".thread .title").slice(1), ['thread "worker" (1)', 'thread "worker" (2)']);
  same(all(".thread.running").length, 1);
});

story("a failed request has a path", "notfound Main", () => {
  stepTo("not found");
  same(texts(".loader small").join(" "), "asked ④ not found asked ③ not found asked ② not found asked ① not found");
});

story("an unloaded loader is marked, and the stages have room", "samples/hot-deployment Main", () => {
  press("End");
  same(texts(".loader.gone span"), ["└\u00a0VersionLoader#1"]);
  checkInView("#stages", "#stages-panel");
});

story("a failed stage looks failed", "cut Main", () => {
  press("End");
  same(texts(".class small"), ["initialized", "initialized", "initialized", "failed"]);
  same(texts("#stages tr:has(.failed) th"), ["Broken"]);
});

story("w finds the store that loses an update", "samples/lost-update --seed 3 Main", () => {
  press("w");
  says("#caption", /data race on Main.count/);
  press("w");
  says("#caption", /loses an update: it writes \d+ over the \d+ that "\w+" stored.*"\w+" read Main.count as \d+ at Main.java:16/);
  const [stored, lost] = caption().match(/\d+/g);
  same(cells(".class").count, lost);
  press("i", "ArrowRight");
  same(cells(".class").count, stored);
});

story("marked cells can be read, light and dark", "structures Lists", () => {
  for (const change of [() => {}, turnDark]) {
    change();
    press("Home", "i");
    click(".class .title");
    for (let step = 0; step < 30; step++) {
      for (const element of all(".changed, .changed *, .current, .current span")) {
        const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data);
        check(!hasText || contrast(element) >= 4.5, `${element.outerHTML} has a contrast of ${contrast(element)}`);
      }
      press("ArrowRight");
    }
  }
});

story("folded garbage counts what it holds, and a hidden field names its class", "structures Litter", () => {
  jumpTo(15);
  same(Object.keys(cells(named("Dog#1"))), ["Animal.name", "name"]);
  const folded = Number(texts("#memory .figure").join().match(/(\d+) (more )?unreachable/)?.[1]);
  const found = folded + all(".figure.garbage").length;
  check([76, 80].includes(found), `20 grids of four objects, of which a dead local may hold the last, are not ${found}`);
});
