// Predict shows the step before, with only a mark on what is asked.

/** All the texts in the page that a reader could come across. */
function readableTexts() {
  const elements = all("header *, main *");
  const own = elements.flatMap((it) => [...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data));
  return new Set([...own, ...elements.map((it) => it.getAttribute("title"))]);
}

for (const program of ["predict Quiz", "samples/single-counter SingleTest"]) {
  for (const size of ["e", "l", "i"]) {
    story(`no question about ${program} adds a word but its own, by ${size}`, program, () => {
      press("p", size);
      const variables = bodies.flatMap((method) => method.variables.map((it) => it.name));
      let questions = 0;
      while (current < timeline.length - 1) {
        const known = new Set([...readableTexts(), ...variables, " ", "predict", "Reveal", word("question")]);
        press("ArrowRight");
        if (!view.question) continue;
        questions++;
        same([...readableTexts()].filter((text) => !known.has(text)), []);
        press("ArrowRight");
      }
      check(questions >= 3, `only ${questions} questions were asked`);
    });
  }
}

const askedNames = () => all(".asked").map((it) => it.dataset.name ?? "output");

story("a step that changes nothing is asked like any other", "predict Quiz", () => {
  press("p");
  const askedAt = (text) => {
    jumpToText(text);
    press("ArrowRight");
    return askedNames();
  };
  same(askedAt("i = i++;"), ["i"]);
  same([cells(".frame").i, ...texts("#forward")], ["5", "Reveal"]);
  press(" ");
  same([currentLine(), cells(".frame").i], [11, "5"]);
  same(askedAt('set.add("b")'), ["HashSet#1"]);
  press(" ", "ArrowRight");
  same([currentLine(), askedNames()], [15, ["HashSet#1"]]);
  same(askedAt("if (x == y)"), []);
  says("#caption", "What will the next step do?");
  same(askedAt('"different"'), ["output"]);
  same(askedAt("a.say()"), []);
  same(texts(".frame .title"), ["Quiz.main"]);
  same(askedAt("10 / (z - 1)"), ["d"]);
  check(byId("throws").hidden && all(".number").every((it) => !it.dataset.runs), "nothing tells what is to come");
  press("ArrowLeft");
  same([view.question, currentLine()], [undefined, 30]);
});

story("the Single lesson asks before it tells", "samples/single-counter SingleTest", () => {
  stepTo("counter2 = 0;");
  press("p", "ArrowRight");
  same([askedNames(), cells(named("Single")).counter2], [["counter2"], "1"]);
  press("ArrowRight");
  says("#caption", "counter2  1 → 0");
});

story("branches: nothing tells which way a condition goes", "branches Grade", () => {
  jumpTo(15);
  click('.cell[data-name="best"]');
  press("p");
  for (const line of [15, 16, 17]) {
    jumpTo(line);
    press("ArrowRight");
    says("#caption", "What will the next step do?");
    same([askedNames(), texts("#watch-count"), byId("write-forward").disabled], [[], [""], false]);
  }
});

story("moves: a statement that throws is marked like one that does not", "moves Throws", () => {
  press("p");
  const turn = () => [10, 13, 16, 19, 22].map((line) => {
    jumpTo(line);
    press("ArrowRight");
    return askedNames().join();
  });
  const marks = ["int[]#1", "int[]#1", "total", "count", "output"];
  same([turn(), turn()], [marks, marks]);
});

story("moves: by event, nothing tells which way a condition goes", "branches Grade", () => {
  jumpTo(7);
  press("p", "e", "ArrowRight");
  says("#caption", "What will the next step do?");
  same(askedNames(), []);
});
