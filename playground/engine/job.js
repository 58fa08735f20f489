// One press of Run: javac on one fresh VM, then the program on another.

import { Disk, HOME } from "./disk.js";
import { findMainClass } from "./main-class.js";
import { Output } from "./output.js";
import { runProcess } from "./process.js";

/** @import { Directory } from "@bjorn3/browser_wasi_shim" */
/** @import { BinaryFile, Diagnostic, FromWorker, Request, Result } from "./messages.js" */
/** @typedef {{vm: WebAssembly.Module, awaitJdk: () => Promise<Directory>, send: (message: FromWorker) => void}} Host */

const CLASSES = "/tmp/classes";
const DIAGNOSTICS = "/tmp/diagnostics";
const PAGE = "/tmp/cortado-page.html";
/** `Compile.java` writes this many fields for each diagnostic. */
const FIELDS = 5;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {Request} request @param {Host} host @returns {Promise<Result>} */
export async function runJob(request, host) {
  if (request.classes) return run(request, request.classes, host);
  const { classes, diagnostics } = await compile(request, host);
  return classes ? run(request, classes, host) : { kind: "compile-error", diagnostics };
}

/** @param {Request} request @param {BinaryFile[]} classes */
function diskFor(request, classes) {
  const disk = new Disk();
  const texts = request.files.map(({ name, text }) => ({ name, bytes: encoder.encode(text) }));
  for (const { name, bytes } of [...(request.resources ?? []), ...texts, ...classes]) {
    disk.write(`${HOME}/${name}`, bytes);
  }
  return disk;
}

/**
 * @param {Request} request @param {Host} host
 * @returns {Promise<{classes?: BinaryFile[], diagnostics: Diagnostic[]}>}
 */
async function compile(request, { vm, awaitJdk, send }) {
  const disk = diskFor(request, []);
  disk.mountJdk(await awaitJdk());
  send({ kind: "phase", phase: "compile" });
  disk.makeFolder(CLASSES);
  const sources = request.files.map((file) => file.name).filter((name) => name.endsWith(".java"));
  const classPath = [CLASSES, ...(request.compilePath ?? [])].join(":");
  // javac recurses as deeply as expressions nest.
  const launch = ["--jdk", "/jdk", "-Xss8m", "-Dfile.encoding=UTF-8", "-cp", "/jdk/playground", "Compile"];
  let complaints = "";
  const status = await runProcess(vm, {
    args: [...launch, request.language, CLASSES, classPath, DIAGNOSTICS, ...sources],
    disk,
    awaitJdk,
    write: (_, bytes) => (complaints += decoder.decode(bytes)),
  });
  const diagnostics = parseDiagnostics(decoder.decode(disk.read(DIAGNOSTICS)));
  if (status === 0) return { classes: disk.filesIn(CLASSES), diagnostics };
  if (diagnostics.some((diagnostic) => diagnostic.severity === "error")) return { diagnostics };
  throw new Error(`javac has failed: ${complaints.slice(0, 2000)}`);
}

/** @param {string} text Each field ends in a zero. @returns {Diagnostic[]} */
function parseDiagnostics(text) {
  const fields = text.split("\0");
  /** @type {Diagnostic[]} */
  const diagnostics = [];
  while (fields.length > FIELDS) {
    const [kind, file, line, column, message] = fields.splice(0, FIELDS);
    const severity = kind === "ERROR" ? "error" : "warning";
    diagnostics.push({ file, line: Number(line), column: Number(column), severity, message });
  }
  return diagnostics;
}

/** @param {Request} request @param {BinaryFile[]} classes @param {Host} host @returns {Promise<Result>} */
async function run(request, classes, { vm, awaitJdk, send }) {
  const announce = () => send({ kind: "phase", phase: "run" });
  announce();
  const disk = diskFor(request, classes);
  const output = new Output(request.language, (pieces) => send({ kind: "output", pieces }));
  const args = [...request.options, "--lang", request.language, "--report", PAGE];
  if (request.seed !== undefined) args.push("--seed", String(request.seed));
  args.push("-cp", [".", ...(request.classPath ?? [])].join(":"));
  args.push(request.mainClass ?? findMainClass(classes, request.files), ...request.args);
  let status;
  try {
    status = await runProcess(vm, {
      args,
      disk,
      stdin: encoder.encode(request.stdin),
      awaitJdk: () => awaitJdk().finally(announce),
      write: (stream, bytes) => output.add(stream, bytes),
      onTurn: () => output.flushIfDue(),
      onSleep: () => output.flush(),
    });
  } finally {
    output.finish();
  }
  const page = disk.read(PAGE);
  return { kind: "exited", status, page: page?.length ? decoder.decode(page) : null, isCut: output.isCut };
}
