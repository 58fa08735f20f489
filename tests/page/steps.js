// How the page tells a run, from its first step to its end.

story("the overwrite, by keys and by link", "samples/single-counter SingleTest", async () => {
  stepTo("counter2 = 0;");
  same(cells(named("Single")).counter2, "1");
  press("PageDown");
  same(texts(".class .changed .value"), ["0"]);
  const link = byId("position").hash;
  press("End");
  same(texts("#output"), ["counter1=1\ncounter2=0\n"]);
  press("Home", "w");
  says("#caption", "overwrites what the constructor stored");
  await new Promise((done) => {
    addEventListener("hashchange", done);
    location.hash = link;
  });
  press("i", "PageUp");
  says("#bytecode .current", "putstatic Single.counter2");
  same([texts(".running .operand .value"), cells(named("Single")).counter2], [["0"], "1"]);
});

story("a link opens at its step, and a new step size keeps the place", "endings Fib", () => {
  same([byId("counter").value, byId("size").value], ["12", "2"]);
  for (const [key, size] of Object.entries({ E: "event", L: "line", I: "instruction" })) {
    press(key);
    same(byId("position").hash, `#step=12&by=${size}`);
  }
}, { link: "#step=12&by=instruction" });

story("a program's text stays text", "fixtures/endings Main returned", () => {
  press("End");
  says("#output", String.raw`</script><img src=x onerror=alert(1)>\u001b[2J`);
  click("[data-name=hostile] button");
  says(".class", String.raw`\ud800/* RUN */`);
  same(document.images.length, 0);
});

for (const lesson of ["memory-areas", "hot-deployment", "initialization-deadlock", "failed-initialization", "verification"]) {
  story(`each step of ${lesson} is drawn, with its whole caption`, `samples/${lesson} --lang zh Main`, () => {
    eachStop(() => {
      checkLayout(shown.layout);
      checkInView("#caption > :last-child", "#caption");
    });
    says("#caption", "退出");
  });
}

story("a launcher's error is the story", "endings NoMain", () => {
  press("End");
  says("#caption", /could not be started.*Main method not found in class NoMain/);
});

story("past the step limit, events and the end are still true", "endings Overtime", () => {
  says("#notice", "Stepping stopped after 1,500,000 steps");
  show(timeline.stop);
  says("#caption", "Stepping stops here");
  says(`${named("Slow")} small`, "initializing");
  press("w");
  says("#caption", "overwrites what the constructor stored");
  press("End");
  same([cells(named("Slow")).sum, ...texts(`${named("Slow")} small`)], ["19999900000", "initialized"]);
  says("#caption", "Overtime.java:7 java.lang.ArrayIndexOutOfBoundsException: Index 100000");
  says("#output", "line 99999\nException in thread");
});

story("a stack overflow ends with its error", "endings -Xss256k Deep", () => {
  press("End");
  says("#caption", "Deep.java:3 java.lang.StackOverflowError");
});

story("a throw, each frame that it leaves and the catch are steps", "endings Parse", () => {
  const told = eachStop(() => caption().split(" ", 2).join(" ")).filter((text) => /^(throw|unwind|catch)/.test(text));
  same(told.map((text) => text.replace(" Parse.java:", " ")).join(), "throw 7,unwind 7,catch 14,throw 4,unwind 4,catch 21,throw 22,unwind 22");
  says("#caption", 'Parse.java:4 java.lang.NumberFormatException: For input string: "abc"');
  says("#source .current", "Integer.parseInt");
}, { input: "abc\n" });

story("each turn of a one-line loop is a step", "endings OneLine", () => {
  const sums = eachStop(() => caption().includes("OneLine.java:4") && cells(".frame").t).filter(Boolean);
  same(sums, ["0", "1", "3", "6", "10"]);
});

story("each call of a lambda is a step", "endings Stream1", () => {
  same(eachStop(() => caption().startsWith("next Stream1.java:6") && values(".frame.running")[0]).filter(Boolean), ['"Ann"', '"Bob"', '"Cy"']);
});

story("a return shows its value", "endings Fib", () => {
  same(eachStop(() => cells(".frame.running").returns).filter(Boolean), ["1", "0", "1", "1", "2"]);
});

story("the source that fits the class is shown", "older Main", () => {
  same([texts("#source-name"), texts("#source-doubt")], [["src/Main.java"], [""]]);
});

story("an edited source is doubted", "edited Main", () => says("#source-doubt", "does not fit"));

story("an unreadable source names the option", "gbk Main", () => says("#source-doubt", "--source-encoding"));

story("a source in GBK", "gbk --source-encoding GBK Main", () => {
  says("#source", "// 问候");
  same(texts("#source-doubt"), [""]);
});

story("the main class is the title", "endings Kid", () => same([document.title, ...texts("h1")], ["Kid · Cortado", "Kid"]));

story("a local without a name, in Chinese", "bare --lang zh Main", () => {
  jumpTo(9);
  same(Object.keys(cells(".frame")), ["局部变量 0", "局部变量 1"]);
});

story("a phone held sideways shows the code", "tree Main", () => {
  const { top, bottom } = rectangle("#source");
  check(Math.min(bottom, innerHeight) - top >= 12 * rectangle("#source div").height, "twelve lines are on the screen");
  check(document.documentElement.scrollWidth <= innerWidth, "nothing sticks out");
}, { screen: SIDEWAYS });

story("input, dispatch and a switch", "structures Shapes", () => {
  stepTo("shape.area()");
  same(texts("#output .in"), ["3\n"]);
  press("ArrowRight");
  const selection = "the call names Shape.area(); the receiver is Square#1, so Square.area() is selected";
  says("#caption", selection);
  press("i", "ArrowLeft");
  says("#caption", selection);
  same(Object.keys(cells(".frame.running")).slice(0, 3), ["0 args", "1 in", "2 shape"]);
  stepTo("lookupswitch");
  says("#bytecode .current", /10 →\d+, 500 →\d+, default →\d+/);
  same(texts("#output .in"), ["3\n", "10\n"]);
}, { input: "3\n10\n" });

story("a constant becomes a direct reference at its step", "endings Fib", () => {
  click(".class .title", "Fib");
  says("#class-file", /version 61.0 \(Java 17\).*Methods \(3\).*static fib.*Constant pool/);
  const constant = (text) => all(".constant").find((row) => row.children[2].textContent === text).className;
  same(constant("java/lang/Object"), "constant direct changed");
  press("i");
  stepTo("invokestatic Fib.fib");
  same(constant("Fib.fib:(I)I"), "constant symbolic used");
  press("ArrowRight");
  same(constant("Fib.fib:(I)I"), "constant direct changed");
  press("ArrowLeft");
  same(constant("Fib.fib:(I)I"), "constant symbolic used");
});
