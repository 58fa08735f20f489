// The stories that need no more than one page. Each begins where the one before has ended.

const stories = {
  async "moving a line turns the 0 into a 1"() {
    check(printed(), ["counter1=1", "counter2=0"]);
    check(texts("#output .warning").join(), /overwrites what the constructor stored/);
    check(texts("#output :is(.added, .removed)"), []);
    press("Home", { ctrlKey: true });
    for (let line = 1; line < 4; line++) press("ArrowDown");
    press("ArrowUp", { altKey: true });
    press("ArrowUp", { altKey: true });
    check(source(), /counter2 = 0;\n.*INSTANCE =/);
    await run();
    check(printed(), ["counter1=1", "counter2=1"]);
    check(texts("#output .out.removed"), ["counter2=0"]);
    check(texts("#output .out.added mark"), ["1"]);
    check(texts("#output .narration.removed").join(), /overwrites/);
    // This one has only moved to another line of the source.
    check(texts("#output .narration:not(.added, .removed)").join(), /Single.java:3 +INSTANCE/);
    check(document.querySelectorAll("iframe[sandbox=allow-scripts]").length, 1);
  },

  async "a compile error is shown at its line, in its file"() {
    writeMain("System.out.println(Greeter.greet());");
    byId("add-file").click();
    write('public class Greeter {\r\n static String greet() {\r\n return 你好;\r\n }\r\n}');
    check(texts("#files button"), ["Main.java", "Greeter.java"]);
    document.querySelector("#files button").click();
    await run();
    check(texts(".diagnostic").join(), /^Greeter.java:3: error.*cannot find symbol/);
    check(texts("#files .faulty"), ["Greeter.java"]);
    check(document.querySelector("iframe"), false);
    document.querySelector(".diagnostic").click();
    check(texts(".cm-lintRange-error"), ["你好"]);
    write('public record Greeter() { static String greet() { return "你好"; } }');
    await run();
    check(printed(), ["你好"]);
    check(texts("#files .faulty, .cm-lintRange-error"), []);
  },

  async "input, arguments and a seed"() {
    writeMain('System.out.println(new java.util.Scanner(System.in).nextLine() + String.join("|", args));');
    fill("stdin", "café ");
    fill("args", ' -one  "two words" ');
    fill("seed", "three");
    await run();
    check(notice(), /whole number/);
    fill("seed", " ３");
    await run();
    check(printed(), ["café -one|two words"]);
    check(notice(), "");
  },

  async "narration does not break a printed line, and a locale has its own formats"() {
    const statements = 'System.out.print("x = "); System.out.printf(java.util.Locale.GERMANY, "%.1f%n", Late.x);';
    writeMain(statements, "static class Late { static double x = 1.5; }");
    await run();
    check(printed(), ["x = 1,5"]);
    check(texts("#output .narration").join(), /Late/);
  },

  async "a lesson's unusual options are shown, and end with its files"() {
    await follow("#lesson=context-loader");
    check(byId("command").hidden, false);
    write("public class Mine { public static void main(String[] args) { System.out.println(java.time.Month.of(5)); } }");
    await run();
    check(printed(), ["MAY"]);
  },

  async "Stop ends an endless loop"() {
    writeMain('System.out.println("started"); while (true) {}');
    byId("run").click();
    await until(() => printed().includes("started"));
    byId("stop").click();
    await finished();
    check([status(), ...printed()], ["Stopped.", "started"]);
  },

  async "a flood of output keeps its beginning and its end, and can be stopped"() {
    writeMain('for (int i = 0; i < 20_000; i++) System.out.println(i); throw new Error("the end");');
    await run();
    check([printed()[0], printed().at(-1)], ["0", "19999"]);
    check(errors(), /characters are left out[^]*the end/);
    writeMain('while (true) System.out.print("flood ".repeat(100));');
    byId("run").click();
    await until(() => errors().includes("too much output"));
    byId("stop").click();
    await finished();
    check(byId("output").textContent.length < 400_000, true);
  },

  async "running out of memory and of stack"() {
    writeMain("var kept = new java.util.ArrayList<long[]>(); while (true) kept.add(new long[1 << 20]);");
    await run();
    check(errors(), /java.lang.OutOfMemoryError/);
    writeMain("dive();", "static void dive() { dive(); }");
    await run();
    check(errors(), /java.lang.StackOverflowError/);
    check(status(), /status 1/);
  },

  async "a socket and a process are refused by an exception"() {
    writeMain(`try { new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()); } catch (Exception e) { System.out.println(e); }
      try { new ProcessBuilder("true").start(); } catch (Exception e) { System.out.println(e); }`);
    await run();
    check(printed().join("\n"), /^java.*Exception: .*socket.*\njava.*Exception: .*process/i);
  },

  async "a damaged link is told, and the draft stays"() {
    writeMain('System.out.println("mine");');
    const sound = new URL(await share()).hash;
    const flipped = sound.slice(0, 60) + (sound[60] === "A" ? "B" : "A") + sound.slice(61);
    const files = [{ name: "../Main.java", text: "" }];
    const outside = { files, stdin: "", args: "", seed: "", lesson: "", command: 0 };
    const links = [
      [sound.slice(0, 100), /damaged/],
      [flipped, /damaged/],
      ["#program=%E4<b>", /damaged/],
      [await fragmentOf('{"files": 7}'), /damaged/],
      [await fragmentOf(JSON.stringify(outside)), /damaged/],
      [await fragmentOf(" ".repeat(20_000_000)), /too large/],
      ["#lesson=none", /does not have/],
    ];
    for (const [fragment, message] of links) {
      byId("dismiss").click();
      location.hash = fragment;
      await until(notice);
      check(notice(), message);
      check(source(), /"mine"/);
    }
    await finished();
    check(printed(), ["mine"]);
  },

  async "an edited lesson keeps its jars and its commands"() {
    for (const lesson of ["shadowed-jar", "lazy-resolution&command=2", "hot-deployment", "context-loader"]) {
      await follow(`#lesson=${lesson}`);
      paste("/* edited */ ");
      await run();
      check(status(), /as in the run before/);
    }
  },

  async "Chinese, dark, and a second command"() {
    await follow("#lesson=lost-update");
    check(printed().join(), /100/);
    fill("command", "1");
    await finished();
    check([byId("seed").value, location.hash], ["3", "#lesson=lost-update&command=2"]);
    check(printed().join().includes("100"), false);
    await follow("#lesson=single-counter");
    const paper = () => getComputedStyle(document.body).backgroundColor;
    const before = paper();
    byId("theme").click();
    check(paper() === before, false);
    byId("language").click();
    await finished();
    check(byId("run").textContent, "运行");
    check(byId("question").textContent, /计数器/);
    check(texts("#output .warning").join(), /警告/);
    byId("language").click();
    await finished();
  },
};

async function play(name) {
  await finished();
  return stories[name]().then(() => null, String);
}
