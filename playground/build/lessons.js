// Reads the lessons of `samples/` that can run in a browser.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** @import { Command, Lesson } from "../ui/lessons.js" */

/** `--explore` starts processes, and the wasm has no compiler. */
const NATIVE_OPTIONS = /^(--explore|-Xcomp)/;

/** @param {string} path */
const readText = (path) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");

/** @param {string} path An index of the lessons. Returns their questions by their names, in its order. */
function readQuestions(path) {
  const rows = readText(path).matchAll(/^\| \[([a-z-]+)\]\(.*?\) \| (.*) \|$/gm);
  return new Map(Array.from(rows, ([, name, question]) => [name, question]));
}

/** @type {(samples: string) => Lesson[]} */
export function readLessons(samples) {
  const chinese = readQuestions(join(samples, "README.zh.md"));
  const lessons = Array.from(readQuestions(join(samples, "README.md")), ([name, en]) => {
    const zh = chinese.get(name);
    if (!zh) throw new Error(`samples/README.zh.md lacks the lesson ${name}`);
    return { name, question: { en, zh }, ...readReadme(samples, name), ...readFiles(join(samples, name)) };
  });
  /** @param {Command} command */
  const isNative = (command) => command.options.some((option) => NATIVE_OPTIONS.test(option));
  return lessons.filter((lesson) => !lesson.commands.some(isNative));
}

/** @type {(samples: string, name: string) => Pick<Lesson, "answer" | "commands">} */
function readReadme(samples, name) {
  const [, ...lines] = readText(join(samples, name, "README.md")).split("\n");
  const prompt = "    cortado ";
  const answer = lines.filter((line) => !line.startsWith(prompt)).join(" ");
  const commandLines = lines.filter((line) => line.startsWith(prompt)).map((line) => line.slice(prompt.length));
  // Every run writes a page here, which leaves some commands the same as others.
  const distinct = new Set(commandLines.map((line) => line.replace(/--report \S+ /, "")));
  return { answer: answer.trim(), commands: Array.from(distinct, (line) => parseCommand(line, name)) };
}

/** @type {(line: string, lesson: string) => Command} */
function parseCommand(line, lesson) {
  const [options, rest] = line.split(`-cp samples/${lesson}`);
  const [path, mainClass, ...args] = rest.split(" ");
  const seedOption = /--seed (\d+)/;
  return {
    options: options.replace(seedOption, "").split(" ").filter(Boolean),
    classPath: path.split(`:samples/${lesson}/`).filter(Boolean),
    mainClass,
    args: args.join(" "),
    seed: seedOption.exec(options)?.[1] ?? "",
  };
}

/** @type {(folder: string) => Omit<Lesson, "name" | "question" | "answer" | "commands">} */
function readFiles(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const names = paths.filter((name) => statSync(join(folder, name)).isFile()).sort();
  const sources = names.filter((name) => name.endsWith(".java"));
  sources.sort((one, other) => Number(other === "Main.java") - Number(one === "Main.java"));
  const binaries = names.filter((name) => !/\.(java|md|sh)$/.test(name));
  const classes = binaries.filter((name) => name.endsWith(".class") && !name.includes("/"));
  const editable = sources.filter((name) => classes.includes(name.replace(".java", ".class")));

  const script = join(folder, "build.sh");
  const compilePath = existsSync(script) ? /^compile -cp (\S+) -d \. /m.exec(readText(script))?.[1] : undefined;
  /** @param {string} name */
  const source = (name) => ({ name, text: readText(join(folder, name)) });
  /** @param {string} name */
  const pack = (name) => ({ name, base64: readFileSync(join(folder, name), "base64") });
  return {
    files: editable.map(source),
    fixedFiles: sources.filter((name) => !editable.includes(name)).map(source),
    classes: classes.map(pack),
    resources: binaries.filter((name) => !classes.includes(name)).map(pack),
    compilePath: compilePath?.split(":") ?? [],
  };
}
