// Getting to a step, with the mouse and with the keyboard.

const lineNumber = (line) => `#source > :nth-child(${line}) .number`;
const cellNamed = (name) => `.cell[data-name="${name}"]`;

story("a line's number leads to its one run, and says how often it ran", "find-line Bank", () => {
  same([13, 11, 2].map((line) => all(lineNumber(line))[0].dataset.runs), ["1×", "14000×", ""]);
  click(lineNumber(13));
  same([currentLine(), cells(".frame").seed], [13, "421042"]);
  const step = current;
  press("End");
  click(lineNumber(13));
  same(current, step);

  press("Home");
  enterByKeyboard("source", lineNumber(11));
  press("Enter", "Enter");
  same([currentLine(), cells(".frame").day], [11, "2"]);
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", shiftKey: true, bubbles: true }));
  same(cells(".frame").day, "1");
});

story("a line of another file can be reached", "class-objects Main", () => {
  sourceMenu.value = "1";
  sourceMenu.dispatchEvent(new Event("change"));
  click(lineNumber(1));
  says("#caption", "Point.java:1");
});

story("a variable leads to its writes", "find-line Bank", () => {
  click(lineNumber(13));
  press("ArrowRight");
  const { balance } = cells(".frame");
  enterByKeyboard("memory", cellNamed("balance"));
  same(currentLine(), 13);
  says("#caption", `writes balance: ${-balance} → ${balance}`);
  press("[");
  same(currentLine(), 11);
  click("#write-forward");
  same([currentLine(), texts(".watched .name")], [13, ["balance"]]);
  press("Escape");
  check(byId("watch").hidden && !all(".watched").length, "the watch ends");
});

story("a parameter leads to its call, and a field to its constructor", "list-of-ten Main", () => {
  jumpTo(7);
  click(`${named("Student#4")} ${cellNamed("age")}`);
  says("#caption", /Main.java:15.*writes age: 0 → 23/);
  click(`.frame.running ${cellNamed("a")}`);
  says("#caption", /Main.java:5.*writes a = 23/);
});

story("an element leads to its store, even one that changed nothing", "wrong-column Main", () => {
  jumpTo(8);
  click(`${named("int[]#5")} ${cellNamed("1")}`);
  says("#caption", /Main.java:6.*writes int\[\]#5\[1\]: 0 → 0/);
  same([cells(".frame").i, cells(".frame").c], ["2", "1"]);
});

for (const library of ["--no-jdk", "--jdk $JDK17"]) {
  story(`an element of a list leads past its growth with ${library}`, `long-message ${library} Msg`, () => {
    jumpTo(6);
    click(`${named("ArrayList#1")} ${cellNamed("3")}`);
    same([currentLine(), cells(".frame").i], [5, "3"]);
    says("#caption", "ArrayList#1[3]: null → 3000");
  });
}

story("a map's value leads to its put", "courses Memo", () => {
  jumpToText("return known.get");
  show(lineRuns[0].get(11).at(-1));
  click(`${named("HashMap#1")} ${cellNamed("7")}`);
  same([currentLine(), cells(".frame.running").n], [9, "7"]);
});

story("output leads to the step that printed it", "list-of-ten Main", () => {
  press("End");
  enterByKeyboard("output", "#output :nth-child(3)");
  same([currentLine(), cells(".frame").s], [11, "Student#2"]);
  says("#caption", String.raw`writes "loop\n"`);
  press("]");
  same(cells(".frame").s, "Student#3");
  press("[", "[", "[");
  same(currentLine(), 7);
});

story("step over and out, in both directions", "npe-and-last-variable Chain", () => {
  jumpTo(14);
  const call = current;
  press("n");
  same([currentLine(), cells(".frame").a], [15, "13"]);
  press("N");
  same(current, call);
  press("ArrowRight", "o");
  same([currentLine(), all(".frame").length], [14, 1]);
  press("ArrowRight");
  same(cells(".frame.running").x, "3");
  click("#out-back");
  same([currentLine(), instructionAt(current).text], [14, "invokestatic Chain.sq(int)"]);
  click("#over");
  same(currentLine(), 15);
});

story("stepping over stays in its thread and its depth", "blocked-thread-missing Main", () => {
  jumpTo(12);
  const thread = texts(".thread.running .title");
  press("n", "n");
  same([currentLine(), texts(".thread.running .title")], [14, thread]);
});

story("t goes from throw to throw", "endings Parse", () => {
  const lineAfter = (key) => {
    press(key);
    return currentLine();
  };
  same(["t", "t", "t", "T", "T"].map(lineAfter), [7, 4, 22, 4, 7]);
}, { input: "abc\n" });

const JUNIT = "/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar";
story("a failed assertion is one key away, and its cause a few more", `launched --jdk $JDK17 -cp ${JUNIT} AccountTest.java`, () => {
  press("t");
  says("#source .current", "assertEquals(63, found)");
  says("#caption", "expected:<63> but was:<60>");
  same(texts(".frame .title"), ["AccountTest.main", "AccountTest.smallAmount"]);
  enterByKeyboard("memory", cellNamed("found"));
  says("#caption", "writes found = 60");
  press("ArrowLeft");
  says("#caption", "AccountTest.withInterest returns 60");
});

story("the counter can be typed into, and agrees with the address", "find-line Bank", async () => {
  press("g");
  same(document.activeElement.id, "counter");
  counter.value = "61,171";
  press("e", "Enter");
  same([counter.value, await address()], ["61171", "#step=61171&by=line"]);
  press("ArrowRight");
  same(await address(), `#step=${counter.value}&by=line`);
  const valueAfter = (typed) => {
    press("g");
    counter.value = typed;
    press("Enter");
    return counter.value;
  };
  same(["１２", "twelve", "0", "9".repeat(30)].map(valueAfter), ["12", "12", "1", String(timeline.length)]);
});

story("a link of the first release opens its step", "samples/memory-areas Main", () => {
  same([counter.value, caption()], ["153", "return Main.java:16 Main.sum returns 5"]);
}, { link: "#step=153&by=line" });

story("the picture zooms and pans", "big Main", () => {
  jumpTo(7);
  const count = all(".object").length;
  const { width } = rectangle(".frame.running");
  press("-", "-");
  check(all(".object").length > count, "a smaller picture has room for more");
  press("0", "+", "+");
  check(rectangle(".frame.running").width > 1.5 * width, "it is larger");
  const panel = byId("memory");
  panel.scrollTo(0, 0);
  for (const [type, clientX] of [["pointerdown", 600], ["pointermove", 550], ["pointerup", 550]]) {
    byId("canvas").dispatchEvent(new PointerEvent(type, { clientX, clientY: 300, bubbles: true }));
  }
  same(Math.round(panel.scrollLeft), 50);
  click("#zoom-reset");
  checkInView("#canvas");
});

story("branches: a value leads to the step that made it, wherever that is", "branches Grade", () => {
  const writeOf = (line, selector) => {
    press("Home");
    jumpTo(line);
    click(selector);
    return [currentLine(), ...texts("#caption .write"), ...texts("#watch-count")];
  };
  same(writeOf(14, cellNamed("grade")), [10, "writes grade = 'B'", "write 1 of 1"]);
  same(writeOf(20, cellNamed("i")), [19, "writes i = 5", "write 1 of 3"]);
  same(writeOf(26, `${named("StringBuilder#1")} .cell`).slice(0, 2), [23, 'writes StringBuilder#1: "abc" → "cba"']);
  same(writeOf(26, `${named("HashSet#1")} .cell`).slice(0, 2), [25, 'writes HashSet#1["x"] = "x"']);
});

story("branches: stepping over a thread's end leads to the thread that goes on", "branches Grade", () => {
  stepTo("lambda$main$0 is done");
  press("n");
  same(currentLine(), 29);
});

for (const library of ["--no-jdk", "--jdk $JDK17"]) {
  story(`moves: a watch on an entry tells only of its key with ${library}`, `moves ${library} Moves`, () => {
    const writesOf = (line, key) => {
      press("Escape", "Home");
      jumpTo(line);
      click(`${named("TreeMap#1")} .cell[data-name='"${key}"']`);
      return view.watch.steps.map((step) => {
        show(step);
        return `${currentLine()} ${texts("#caption .write")}`;
      });
    };
    const ofC = ['14 writes TreeMap#1["c"] = 3', '16 writes TreeMap#1["c"]: 3 → 4'];
    same([writesOf(15, "c"), writesOf(17, "c")], [ofC, ofC]);
    same(writesOf(15, "b"), ['12 writes TreeMap#1["b"] = 2']);
  });

  story(`moves: an element of a deque leads past its growth with ${library}`, `moves ${library} Moves`, () => {
    const addOf = (line, index) => {
      press("Escape", "Home");
      jumpTo(line);
      click(`${named("ArrayDeque#1")} ${cellNamed(index)}`);
      return currentLine();
    };
    same([0, 1, 2].map((index) => addOf(25, index)), [24, 22, 23]);
    same([0, 1, 2, 3].map((index) => addOf(28, index)), [22, 23, 26, 27]);
  });
}
