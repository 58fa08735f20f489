// `cortado`, as the playground's engine runs it, on a Node with JSPI: node wasm-cortado.mjs ENGINE_FOLDER ARGUMENTS
//
// The program sees copies of the current folder, of Debian's jars that it names, and of the JDK of `--jdk`, where
// `/jdk` is the playground's. The new files that it leaves in the current folder are copied back.

import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { gunzipSync } from "node:zlib";
import { unpack } from "../../playground/engine/archive.js";
import { Disk } from "../../playground/engine/disk.js";
import { runJob } from "../../playground/engine/job.js";
import { runProcess } from "../../playground/engine/process.js";

const UNUSED_IN_A_JDK = /(\.so|\.jsa|\.zip|\/(bin|docs|include|jmods|legal|man))$/;

const [folder, ...args] = process.argv.slice(2);
const index = JSON.parse(readFileSync(join(folder, "engine.json")));
const part = (name) => gunzipSync(readFileSync(join(folder, index[name].name)), { chunkSize: 8 << 20 });
const vm = await WebAssembly.compile(part("vm"));
let jdk;
const awaitJdk = async () => (jdk ??= unpack(part("jdk")));

function write(stream, bytes) {
  while (bytes.length > 0) {
    try {
      bytes = bytes.subarray(writeSync(stream === "out" ? 1 : 2, bytes));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

// With `--job`, standard input has a request of the page's. The answer is the result, with the output as `pieces`.
if (args[0] === "--job") {
  const pieces = [];
  const send = (message) => pieces.push(...(message.pieces ?? []));
  const result = await runJob(JSON.parse(readFileSync(0)), { vm, awaitJdk, send });
  write("out", Buffer.from(JSON.stringify({ ...result, pieces })));
  process.exit(0);
}

const disk = new Disk();

// What a symbolic link leads to is copied in its place.
function copyIn(path, isWanted = () => true) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found || !isWanted(path)) return;
  if (found.isFile()) return disk.write(path, readFileSync(path));
  disk.makeFolder(path);
  for (const name of readdirSync(path)) copyIn(join(path, name), isWanted);
}

const here = process.cwd();
copyIn(here);
const home = args.includes("--jdk") ? args[args.indexOf("--jdk") + 1] : undefined;
if (home === "/jdk") disk.mountJdk(await awaitJdk());
else if (home) copyIn(home, (path) => !UNUSED_IN_A_JDK.test(path.slice(home.length)));
for (const jar of args.join(":").match(/\/usr\/share\/java\/[^:]*\.jar/g) ?? []) copyIn(jar);

const variables = { ...process.env, PWD: here };
delete variables.JAVA_HOME;
const status = await runProcess(vm, { args, disk, awaitJdk, write, variables, stdin: readFileSync(0) });
for (const { name, bytes } of disk.filesIn(here)) {
  if (!existsSync(name)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, bytes);
  }
}
process.exit(status);
