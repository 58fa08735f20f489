// Runs `cortado` once, on a fresh instance of the VM. `src/os/wasi` is the other side of these imports.

import { WASI, WASIProcExit, wasi } from "@bjorn3/browser_wasi_shim";
import { Coroutines, promising, suspending } from "./coroutines.js";
import { HOME } from "./disk.js";
import { InputStream, OutputStream } from "./streams.js";

/** @import { Directory } from "@bjorn3/browser_wasi_shim" */
/** @import { Disk } from "./disk.js" */
/** @import { Piece } from "./messages.js" */

/**
 * @typedef {object} Launch
 * @property {string[]} args
 * @property {Disk} disk
 * @property {() => Promise<Directory>} awaitJdk
 * @property {(stream: Piece["stream"], bytes: Uint8Array) => void} write
 * @property {Uint8Array} [stdin]
 * @property {Record<string, string>} [variables] More for the environment. `PWD` names the current folder.
 * @property {() => void} [onTurn] Is called many times a second while Java runs, even in an endless loop.
 * @property {() => void} [onSleep]
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {WebAssembly.Global} __stack_pointer
 * @property {() => void} _start
 * @property {() => void} enter_working_folder
 * @property {(body: number) => void} run_coroutine
 */

/** A timer takes about this much longer than it is asked to. */
const TIMER_MILLISECONDS = 4;

/** Returns the exit status, and rejects if the VM crashes. @param {WebAssembly.Module} vm @param {Launch} launch */
export async function runProcess(vm, launch) {
  const system = systemFor(launch);
  const coroutines = new Coroutines(launch.onTurn);
  const instance = await WebAssembly.instantiate(vm, {
    wasi_snapshot_preview1: { ...system.wasiImport, ...corrections(system, launch) },
    cortado: {
      ...coroutines.imports(),
      await_jdk: suspending(async () => launch.disk.mountJdk(await launch.awaitJdk())),
      utc_offset_minutes: () => -new Date().getTimezoneOffset(),
    },
  });
  const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  system.inst = { exports };
  coroutines.attach(exports);
  try {
    exports.enter_working_folder();
    await Promise.race([promising(exports._start)(), coroutines.failure]);
    return 0;
  } catch (error) {
    // As on Unix, a status has 8 bits.
    if (error instanceof WASIProcExit) return error.code & 0xff;
    throw error;
  }
}

/** @param {Launch} launch */
function systemFor({ args, disk, write, stdin = new Uint8Array(), variables }) {
  /** @param {Piece["stream"]} stream */
  const output = (stream) => new OutputStream((bytes) => write(stream, bytes));
  // The narration has the number that `src/explain/terminal.rs` writes to.
  const descriptors = [new InputStream(stdin), output("out"), output("err"), disk.open(), output("narration")];
  const environment = { TZ: Intl.DateTimeFormat().resolvedOptions().timeZone, PWD: HOME, ...variables };
  const lines = Object.entries(environment).map(([name, value]) => `${name}=${value}`);
  return new WASI(["cortado", ...args], lines, descriptors, { debug: false });
}

/** The calls in which the shim falls short. @param {WASI} system @param {Launch} launch */
function corrections(system, { onSleep }) {
  const memory = () => new DataView(system.inst.exports.memory.buffer);
  return {
    /** The shim counts characters, not bytes. @param {number} countAddress @param {number} sizeAddress */
    args_sizes_get(countAddress, sizeAddress) {
      memory().setUint32(countAddress, system.args.length, true);
      memory().setUint32(sizeAddress, new TextEncoder().encode(system.args.join("\0")).length + 1, true);
      return wasi.ERRNO_SUCCESS;
    },
    /** The shim keeps the processor busy. The VM only ever asks for one span of time. */
    poll_oneoff: suspending(async (request, answer, _count, answerCount) => {
      const { userdata, eventtype, timeout } = wasi.Subscription.read_bytes(memory(), request);
      onSleep?.();
      await sleep(Number(timeout) / 1e6);
      new wasi.Event(userdata, wasi.ERRNO_SUCCESS, eventtype).write_bytes(memory(), answer);
      memory().setUint32(answerCount, 1, true);
      return wasi.ERRNO_SUCCESS;
    }),
  };
}

/** @param {number} milliseconds */
async function sleep(milliseconds) {
  const end = performance.now() + milliseconds;
  if (milliseconds > TIMER_MILLISECONDS) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds - TIMER_MILLISECONDS));
  }
  while (performance.now() < end) {
    // What is left is too short for a timer.
  }
}
