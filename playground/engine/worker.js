// The worker, in which all Java runs. So the page stays alive, and can end it at any time.

import { unpack } from "./archive.js";
import { runJob } from "./job.js";

/** @import { Directory } from "@bjorn3/browser_wasi_shim" */
/** @import { FromWorker, Result, ToWorker } from "./messages.js" */

/** @type {Promise<Directory> | undefined} */
let jdk;
let onJdk = () => {};

/** @param {FromWorker} message */
function send(message) {
  self.postMessage(message);
}

/** @returns {Promise<Directory>} */
async function awaitJdk() {
  while (!jdk) {
    send({ kind: "needs-jdk" });
    await new Promise((resolve) => (onJdk = () => resolve(null)));
  }
  return jdk;
}

/** @param {Blob} archive */
function receiveJdk(archive) {
  jdk ??= archive.arrayBuffer().then((bytes) => unpack(new Uint8Array(bytes)));
  onJdk();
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
