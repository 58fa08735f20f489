// The worker, in which all Java runs. So the page stays alive, and can end it at any time.

import { unpack } from "./archive.js";
import { runJob } from "./job.js";

/** @import { Directory } from "@bjorn3/browser_wasi_shim" */
/** @import { FromWorker, Result, ToWorker } from "./messages.js" */

/** @type {Promise<Directory> | undefined} */
let jdk;
/** @type {(archive: ArrayBuffer) => void} */
let receiveJdk = () => {};

/** @param {FromWorker} message */
function send(message) {
  self.postMessage(message);
}

function awaitJdk() {
  jdk ??= new Promise((resolve) => {
    receiveJdk = (archive) => resolve(unpack(new Uint8Array(archive)));
    send({ kind: "needs-jdk" });
  });
  return jdk;
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data: message }) => {
  if (message.kind === "jdk") return receiveJdk(message.archive);
  /** @type {Result} */
  let result;
  try {
    result = await runJob(message.request, { vm: message.vm, awaitJdk, send });
  } catch (error) {
    result = { kind: "crashed", message: String(error) };
  }
  send({ kind: "result", result });
};
