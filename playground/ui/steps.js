// The stepping page of `--report`, in a frame. A program can write any file, this page included, so the frame is
// sandboxed: it cannot reach the drafts, and all that is believed of its messages is the step.

import { byId } from "./dom.js";
import { readStep } from "./link.js";
import { word } from "./words.js";

export class Steps {
  /** As in `step=12&by=line`. It outlasts the page, so that a run after an edit comes back to the same place. */
  step = "";
  /** @type {HTMLIFrameElement | undefined} */
  #frame;

  constructor() {
    addEventListener("message", (event) => {
      const frame = this.#frame;
      if (!frame || event.source !== frame.contentWindow || typeof event.data !== "string") return;
      this.step = readStep(event.data);
      // The page tells its step as soon as it is drawn.
      if (!frame.ariaBusy) return;
      frame.ariaBusy = null;
      this.#removeEarlierFrames();
      if (byId("app").dataset.view === "steps") this.focus();
    });
  }

  /** @param {string | null} html The page before stays until this one is drawn. */
  show(html) {
    this.#frame = undefined;
    if (!html) return this.#removeEarlierFrames();
    const frame = document.createElement("iframe");
    frame.sandbox.add("allow-scripts");
    frame.title = word("viewSteps");
    frame.ariaBusy = "true";
    frame.src = `${URL.createObjectURL(new Blob([html], { type: "text/html" }))}#${this.step}`;
    this.#frame = frame;
    byId("steps").append(frame);
  }

  /** Lets the arrow keys, and a presenter's remote, step. */
  focus() {
    this.#frame?.focus();
  }

  #removeEarlierFrames() {
    for (const frame of byId("steps").querySelectorAll("iframe")) {
      if (frame === this.#frame) continue;
      URL.revokeObjectURL(frame.src.split("#")[0]);
      frame.remove();
    }
  }
}
