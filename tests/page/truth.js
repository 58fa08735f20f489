// Programs on which a picture can easily say something false, or hide what matters.

story("a wide table has each value under its index", "wrong-column Main", () => {
  jumpTo(8);
  const last = cells(named("int[]#8"));
  same([last[0], last[9], last[20]], ["0", "10", "21"]);
  jumpTo(12);
  checkPicture();
  same(values(named("String[]#3")), ['"Christopher"', "null"]);
});

story("ragged rows have a head for all their columns", "jagged-headers Main", () => {
  jumpTo(5);
  same(texts(".head .value"), ["0", "1", "2", "3", "4", "5"]);
  jumpTo(12);
  checkPicture();
  same(all(".row .changed").map(({ dataset }) => [dataset.name, dataset.value]), [["25", "777"]]);
});

story("a changed row keeps its place in its table", "loose-row Main", () => {
  jumpTo(7);
  checkPicture();
  same([all(".row").length, cells(named("int[]#21"))[21]], [24, "7"]);
});

story("ten students are all there", "list-of-ten Main", () => {
  jumpTo(7);
  eachStop(checkPicture);
  press("Home");
  jumpTo(7);
  same([texts(".head .value"), all(".row").length], [["name", "age", "gpa"], 10]);
  same(values(named(cells(".frame").best)), ['"s8"', "28", "3.0"]);
});

story("lambdas have names of their own, and so have their captures", "lambda-names Main", () => {
  jumpTo(15);
  const { clamp, mul, add } = cells(".frame");
  same([clamp, mul, add].map((name) => cells(named(name))), [{ step: "2", high: "9", low: "1" }, { factor: "3" }, { offset: "3" }]);
  same(texts(`${named(add)} :is(small, .remark)`), ["line 13", "IntUnaryOperator"]);
});

story("classes of one simple name have their packages", "same-simple-name Main", () => {
  jumpTo(4);
  same([texts(".object .title"), texts(".class .title")], [["shop.Item#1", "game.Item#2"], ["Main", "shop.Item", "game.Item"]]);
});

story("Class objects of one name are told apart", "class-objects Main", () => {
  jumpTo(6);
  const { a, b, c } = cells(".frame");
  same([a, b, c].flatMap((name) => texts(`${named(name)} .remark`)), ["L#1", "L#2", "app"]);
});

for (const library of ["--no-jdk", "--jdk $JDK17", "--jdk $JDK25"]) {
  story(`input shows under its prompt with ${library}`, `input-order ${library} Two`, () => {
    stepTo("InputMismatchException");
    same([texts("#output"), texts("#read-ahead")], [["age? abc\n"], ["2 more lines of input read ahead into a buffer"]]);
    press("End");
    same([texts("#output"), texts("#read-ahead")], [["age? abc\nnot a number: abc\nage? 20\nname? Ann\nAnn20\n"], [""]]);
  }, { input: "abc\n20\nAnn\n" });

  story(`input that a buffer has swallowed is told with ${library}`, `input-order ${library} Ahead`, () => {
    press("End");
    same(texts("#output"), ["first? 错\nagain? 5\nsecond? null\n"]);
    says("#read-ahead", "2 more lines");
  }, { input: "错\r\n5\r\n丢\r\nlost\r\n" });

  story(`the library's views and enum collections show their meaning with ${library}`, `library-views ${library} Main`, () => {
    jumpToText("built");
    const contents = (variable) => cellElements(named(cells(".frame")[variable])).map((it) => it.textContent).join(" ");
    same(["sub", "em", "es", "keys", "counts", "entries", "bits"].map(contents), ['0"b" 1"c"', "RED→1", "GREEN", '"x" "y"', "1 2", '"x"→1 "y"→2', "3 70"]);
  }, { screen: PROJECTOR });
}

story("input with a delimiter", "input-order Sum", () => {
  press("End");
  same(texts("#output"), ["x,y? 1,2\nz? 3\n6\n"]);
}, { input: "1,2\n3\n" });

story("input through IO.readln", "launched --jdk $JDK25 Compact.java", () => {
  press("End");
  same(texts("#output"), ["Name? Ann\nHi Ann\nAge? 20\n21\n"]);
}, { input: "Ann\n20\n" });

story("a class has no static fields until it is prepared", "statics-before-prepare Main", () => {
  jumpTo(4);
  same([texts(`.class${named("Lazy")} small`), cells(`.class${named("Lazy")}`)], [["loaded"], {}]);
});

story("a thread that is blocked at a synchronized run is there", "blocked-thread-missing Main", () => {
  jumpTo(13);
  same(texts(".thread.blocked .title").sort(), ['thread "b"', 'thread "c"']);
  same(texts(".frame .title").filter((title) => title === "Job.run").length, 3);
});

story("a thread that waits for a class does not run", "samples/initialization-deadlock Main", () => {
  for (const waiting of [1, 2]) {
    stepTo("is initializing it");
    same([all(".running").length, all(".thread.awaitsClass").length], [0, waiting]);
  }
});

story("a class comes from its own source file", "launched --jdk $JDK17 edu/hw/Main.java", () => {
  stepTo("edu.hw.model.Student");
  says("#caption", "from edu/hw/model/Student.java");
}, { input: "1\nAnn 95\n" });

story("a call site's constants are direct once it has run, and a file waits for its class", "class-file Inc", () => {
  jumpTo(14);
  click(".class .title", "Inc");
  const states = () => all(".constant").filter((row) => /MethodHandle|MethodType|InvokeDynamic/.test(row.children[1].textContent))
    .map((row) => row.lastChild.textContent);
  same([...new Set(states())], ["symbolic"]);
  press("End");
  same([...new Set(states())], ["direct"]);
});

story("a class's file is not open before it is loaded", "inheritance Main", () => {
  press("End");
  click(".class .title", "Dog");
  press("Home");
  same(texts("#class-file"), ["At this step the class is not loaded yet."]);
});

story("a weighted graph has all its vertices and edges", "weighted-graph Main", () => {
  jumpTo(6);
  checkPicture();
  checkEdges(0);
  const nameAt = (spot) => cells(`[data-id="${spot.box.id}"]`).name.replaceAll('"', "");
  const edges = shown.layout.edges.map(({ from, to, label }) => nameAt(from) + nameAt(to) + label);
  same([edges.sort(), texts(".fold")], [["AB4", "AC2", "BC5", "BD10", "CE3", "ED4"], []]);
  click(".object button.value", "ArrayList");
  check(!shown.layout.edges.length && texts(".object .title").some((title) => title.startsWith("Edge#")), "it opens to its objects");
});

story("a search moves no vertex, and its set takes no arrows", "bfs-graph Main", () => {
  jumpTo(6);
  const vertices = () => shown.layout.spots.filter((spot) => spot.box.role === "vertex");
  const shape = () => vertices().map(({ box }) => [box.id, slotOfBox.get(box)]).sort();
  const built = shape();
  while (currentLine() < 11) {
    same([shape(), shown.layout.edges.length], [built, 8]);
    checkEdges(0);
    check(shown.layout.paths.length <= 3, "only the set, the queue and one vertex have arrows");
    press("ArrowRight");
  }
});

story("a map from vertices to their neighbours is a graph too", "structures Adjacency", () => {
  eachStop(checkPicture);
  press("Home");
  jumpToText("built");
  checkEdges(0);
  same([shown.layout.edges.length, texts(".fold")], [7, []]);
});

story("objects that refer to each other both ways all have room", "structures Enrolment", () => {
  jumpToText("built");
  checkPicture();
  same([all(".object").length, texts(".fold")], [10, []]);
});

story("supertypes and inherited fields", "inheritance Main", () => {
  jumpTo(6);
  same(texts(`.class${named("Dog")} .remark`), ["extends Animal", "implements Pet"]);
  const rows = all(`${named("Dog#1")} .cell`).map((cell) => cell.dataset.name || cell.textContent);
  same(rows, ["from Animal", "Animal.name", "legs", "its own", "name", "tricks"]);
});

for (const command of ["launched --jdk $JDK25 NoStream.java", "launched --jdk $JDK25 Expr.java", "proxy Bool", "proxy --jdk $JDK17 Bool"]) {
  story(`only the program's own lines are stepped in ${command}`, command, () => {
    same(bodies.filter((method) => !method.source).map(methodName), []);
    same(run.classes.filter((life) => /\$\$|\$Proxy\d/.test(life.name)), []);
  });
}

story("a null pointer is explained at its throw, and a block's last variable shows", "npe-and-last-variable Chain", () => {
  const lastVariables = eachStop(() => all(".expired").map(({ dataset }) => `${dataset.name}=${dataset.value}`)).flat();
  same(lastVariables, ["s=1", "s=4", "lastInBlock=42"]);
  press("t");
  says("#caption", 'Cannot invoke "String.length()" because "t" is null');
  same(cells(".frame").t, "null");
});

story("a long message leaves room for the rest", "long-message Msg", () => {
  for (const key of ["t", "End"]) {
    press(key);
    check(rectangle("#caption").height < innerHeight / 4, "the caption is short");
  }
  click("#caption .more");
  says("#caption", "399000]");
});

story("earlier output comes into view", "earlier-output Deep", () => {
  press("End");
  const panel = byId("output");
  panel.scrollTop = 0;
  click("#output .more");
  says("#output", "Exception in thread");
  check(panel.scrollHeight - panel.scrollTop > 10 * panel.clientHeight, "it stays far from the end");
});

story("a carriage return overwrites its line, and markup stays text", "carriage-return Html", () => {
  eachStop(() => same([window.PWN, all("main b, main img, main svg svg, header a[href=x]").length], [undefined, 0]));
  says("#output", "\n100%\nwin\n");
  says("#output", "<h1>Hi</h1><script>window.PWN=3</script>");
});

story("numbers are values, and dead iterators are not drawn", "library-insides Main", () => {
  jumpTo(14);
  same(cells(".frame").big, "1000");
  check(eachStop(() => texts(".object .title")).flat().every((title) => !/Iterator|Itr/.test(title)), "an iterator is drawn");
});

for (const lesson of ["hot-deployment", "leaking-loader", "decrypting-loader"]) {
  story(`class bytes take little room in ${lesson}`, `samples/${lesson} Main`, () => {
    const counts = eachStop(() => all('[data-name^="byte[]"]').map((box) => box.querySelectorAll(".cell").length)).flat();
    check(counts.length > 0 && Math.max(...counts) <= 12, `byte arrays have ${Math.max(...counts)} cells`);
  });
}

story("without names, a hint says how to get them", "bare Main", () => {
  jumpTo(9);
  says(".aside", "javac -g");
});

story("with names, there is no hint", "tree Main", () => {
  same(eachStop(() => texts(".aside.in-stack")).flat(), []);
});

story("every word is there in both languages", "endings Fib", () => {
  for (const [key, [english, chinese]] of Object.entries(WORDS)) {
    const values = (text) => [...new Set(text.match(/\{\d\}/g))].sort();
    same([key, values(chinese)], [key, values(english)]);
    check(/\p{Script=Han}/u.test(chinese), `${key} has no Chinese`);
  }
});

for (const library of ["--no-jdk", "--jdk $JDK17"]) {
  story(`moves: a view shows its contents, or says that it does not, with ${library}`, `moves ${library} Moves`, () => {
    const boxOf = (variable) => named(cells(".frame.running")[variable]);
    jumpTo(38);
    press("-", "-", "-");
    same([values(boxOf("head")), values(boxOf("down"))], [['"a"', '"b"'], ['"c"', '"b"']]);
    says(boxOf("unknown"), "contents not shown");
    jumpTo(42);
    for (const [variable, members] of [["low", ["1", "2"]], ["reversed", ["3", "2", "1"]]]) {
      same(values(boxOf(variable)), members);
    }
  });
}
