// `cortado`, as the playground's engine runs it, on a Node with JSPI: node wasm-cortado.mjs ENGINE_FOLDER ARGUMENTS
//
// The program sees a copy of the current folder, and the files that it leaves there are copied back.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import process from "node:process";
import { gunzipSync } from "node:zlib";
import { unpack } from "../../playground/engine/archive.js";
import { Disk, HOME } from "../../playground/engine/disk.js";
import { runJob } from "../../playground/engine/job.js";
import { runProcess } from "../../playground/engine/process.js";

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
for (const name of readdirSync(".", { recursive: true })) {
  if (statSync(name).isDirectory()) disk.makeFolder(`${HOME}/${name}`);
  else disk.write(`${HOME}/${name}`, readFileSync(name));
}
if (args.includes("/jdk")) disk.mountJdk(await awaitJdk());
const variables = { ...process.env };
delete variables.JAVA_HOME;
const status = await runProcess(vm, { args, disk, awaitJdk, write, variables, stdin: readFileSync(0) });
for (const { name, bytes } of disk.filesIn(HOME)) {
  mkdirSync(dirname(name), { recursive: true });
  writeFileSync(name, bytes);
}
process.exit(status);
