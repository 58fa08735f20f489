// Compiles and runs Java programs in a worker. This is all of the engine that the page uses.

import { DownloadError, Downloads } from "./downloads.js";

export { DownloadError };

/** @import { Progress } from "./downloads.js" */
/** @import { FromWorker, Listeners, Request, Result, ToWorker } from "./messages.js" */

export function isSupported() {
  const hasJspi = typeof WebAssembly === "object" && "Suspending" in WebAssembly && "promising" in WebAssembly;
  return hasJspi && typeof Worker === "function" && typeof DecompressionStream === "function";
}

/** @typedef {{listeners: Listeners, resolve: (result: Result) => void, reject: (error: unknown) => void}} Run */

export class Engine {
  #downloads;
  /** @type {Worker | undefined} Each serves one run: only its end frees the memory of threads that never ended. */
  #worker;
  /** The address of its script. */
  #script = "";
  /** @type {Run | undefined} */
  #run;

  /** @param {{onProgress?: (progress: Progress) => void}} listeners */
  constructor({ onProgress = () => {} } = {}) {
    this.#downloads = new Downloads(document.baseURI, onProgress);
  }

  /** Downloads the JDK before a run needs it. */
  async prefetch() {
    const archive = await this.#downloads.jdk();
    this.#worker?.postMessage({ kind: "jdk", archive });
  }

  /**
   * Stops any run before it. Rejects with a `DownloadError` if something is missing.
   * @param {Request} request @param {Listeners} listeners @returns {Promise<Result>}
   */
  run(request, listeners = {}) {
    this.stop();
    return new Promise((resolve, reject) => {
      const run = { listeners, resolve, reject };
      this.#run = run;
      this.#send(run, "vm", async () => {
        const { module, script } = await this.#downloads.vm();
        this.#script = script;
        this.#worker ??= this.#startWorker();
        return { kind: "run", vm: module, request };
      });
    });
  }

  /** A download goes on, for the next run. */
  stop() {
    this.#abandon()?.resolve({ kind: "stopped" });
  }

  /** Ends the current run, if there is one, whatever its worker is doing. */
  #abandon() {
    const run = this.#run;
    if (run) this.#endWorker();
    this.#run = undefined;
    return run;
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #startWorker() {
    const worker = new Worker(this.#script);
    worker.onmessage = (event) => {
      if (worker === this.#worker && this.#run) this.#receive(this.#run, event.data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker !== this.#worker) return;
      this.#endWorker();
      this.#abandon()?.resolve({ kind: "crashed", message: event.message ?? "the worker did not start" });
    };
    return worker;
  }

  /** @param {Run} run @param {"vm" | "jdk"} needed @param {() => Promise<ToWorker>} prepare */
  async #send(run, needed, prepare) {
    try {
      if (!this.#downloads.has(needed)) run.listeners.onPhase?.("download");
      const message = await prepare();
      if (run === this.#run) this.#worker?.postMessage(message);
    } catch (error) {
      if (run === this.#run) this.#abandon()?.reject(error);
    }
  }

  /** @param {Run} run @param {FromWorker} message */
  #receive(run, message) {
    if (message.kind === "needs-jdk") {
      this.#send(run, "jdk", async () => ({ kind: "jdk", archive: await this.#downloads.jdk() }));
    } else if (message.kind === "phase") {
      run.listeners.onPhase?.(message.phase);
    } else if (message.kind === "output") {
      for (const piece of message.pieces) {
        // A listener may have stopped the run.
        if (run === this.#run) run.listeners.onOutput?.(piece);
      }
    } else {
      this.#abandon();
      run.resolve(message.result);
      // So that the next run need not wait for it.
      this.#worker = this.#startWorker();
      if (this.#downloads.has("jdk")) this.prefetch();
    }
  }
}
