// Runs a program on the engine, and shows what becomes of it. A new run ends the one before.

import { DownloadError, Engine } from "../engine/engine.js";
import { byId } from "./dom.js";
import { Output } from "./output.js";
import { requestFor } from "./request.js";
import { hideNotice, hideProgress, showNotice, showProgress, showStatus } from "./status.js";
import { currentView, showView } from "./views.js";
import { Complaint } from "./words.js";

/** @import { Request, Result } from "../engine/messages.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Program } from "./program.js" */
/** @import { Steps } from "./steps.js" */

export class Runner {
  #engine = new Engine({ onProgress: showProgress });
  #output = new Output();
  /** @type {Request | undefined} The one that is running. */
  #request;
  #editor;
  #steps;

  /** @param {Editor} editor @param {Steps} steps */
  constructor(editor, steps) {
    this.#editor = editor;
    this.#steps = steps;
  }

  get isRunning() {
    return this.#request !== undefined;
  }

  /** Fetches javac before it is needed. If that fails, the run that needs it tries again, and tells. */
  prefetch() {
    this.#engine.prefetch().catch(hideProgress);
  }

  /** Forgets the last run, which has nothing to do with the next. */
  reset() {
    this.stop();
    this.#output.clear();
    this.#steps.show(null);
  }

  stop() {
    if (!this.isRunning) return;
    this.#setRequest(undefined);
    this.#engine.stop();
    this.#show({ kind: "stopped" });
  }

  /** @param {Program} program */
  async run(program) {
    this.stop();
    let request;
    try {
      request = requestFor(program);
    } catch (error) {
      return this.#showFailure(error);
    }
    this.#setRequest(request);
    this.#editor.mark([]);
    this.#output.begin();
    showStatus("running");
    const isCurrent = () => this.#request === request;
    try {
      const result = await this.#engine.run(request, {
        onOutput: (piece) => isCurrent() && this.#output.add(piece),
        onPhase: (phase) => isCurrent() && showStatus(phase === "run" ? "running" : phase),
      });
      if (isCurrent()) this.#show(result);
    } catch (error) {
      if (isCurrent()) this.#showFailure(error);
    }
    if (isCurrent()) this.#setRequest(undefined);
  }

  /** @param {Request | undefined} request */
  #setRequest(request) {
    this.#request = request;
    byId("stop").toggleAttribute("disabled", !request);
    byId("output").ariaBusy = String(this.isRunning);
  }

  /** @param {Result} result */
  #show(result) {
    this.#steps.show(result.kind === "exited" ? result.page : null);
    if (result.kind === "exited") {
      const comparison = this.#output.finish();
      showStatus(result.isCut ? "exitedCut" : comparison, result.status);
    } else if (result.kind === "compile-error") {
      this.#editor.mark(result.diagnostics);
      this.#output.showDiagnostics(result.diagnostics, (diagnostic) => this.#editor.goTo(diagnostic));
      showStatus("notCompiled");
      if (currentView() === "steps") showView("code");
    } else {
      this.#output.breakOff();
      showStatus("stopped");
      if (result.kind === "crashed") showNotice("crashed", { detail: result.message });
    }
  }

  /** @param {unknown} error */
  #showFailure(error) {
    showStatus("notRun");
    if (error instanceof Complaint) return showNotice(error.key);
    if (!(error instanceof DownloadError)) return showNotice("crashed", { detail: String(error) });
    hideProgress();
    const retry = () => {
      hideNotice();
      byId("run").click();
    };
    showNotice(error.what === "vm" ? "vmFailed" : "jdkFailed", { retry });
  }
}
