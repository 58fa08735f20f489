// The output panel: a run's lines as they come, then with the changes marked; or javac's errors.

import { markChanges } from "./changes.js";
import { byId, fieldById, make } from "./dom.js";
import { Transcript } from "./transcript.js";
import { word } from "./words.js";

/** @import { MarkedLine } from "./changes.js" */
/** @import { Diagnostic } from "../engine/messages.js" */
/** @import { Line } from "./transcript.js" */

/** In milliseconds. A run that ends sooner replaces the earlier output in one go. */
const DRAWING_PAUSE = 150;

const panel = byId("output");

/** @param {MarkedLine} line */
function drawLine({ stream, text, change, parts }) {
  const pieces = parts?.map((part) => (part.added ? make("mark", "", part.value) : part.value)) ?? [text];
  return make("div", `${stream} ${change ?? ""}`, ...pieces);
}

/** @param {MarkedLine[]} lines */
function drawLines(lines) {
  const elements = lines.map(drawLine);
  let isWarning = false;
  for (const [index, { stream, text }] of lines.entries()) {
    if (stream !== "narration") continue;
    // A warning's further lines are indented.
    isWarning = /^(│ )*(warning:|警告：)/.test(text) || (isWarning && /^(│ )* {2}/.test(text));
    elements[index].classList.toggle("warning", isWarning);
  }
  return elements;
}

export class Output {
  #transcript = new Transcript();
  /** @type {Line[] | undefined} The last run that ended, to compare with. */
  #before;
  /** How many lines of the transcript are drawn for good. */
  #drawn = 0;
  #timer = 0;

  constructor() {
    for (const id of ["marks", "narrates"]) {
      const follow = () => panel.classList.toggle(id, fieldById(id).checked);
      byId(id).addEventListener("change", follow);
      follow();
    }
  }

  /** The next run has nothing to be compared with. */
  clear() {
    this.#before = undefined;
    this.#replace([]);
  }

  begin() {
    this.#transcript = new Transcript();
    this.#drawn = 0;
    this.#stopDrawing();
    panel.classList.add("stale");
  }

  /** @param {Line} piece */
  add(piece) {
    this.#transcript.add(piece);
    this.#timer ||= setTimeout(() => this.#drawSoFar(), DRAWING_PAUSE);
  }

  /** For a run that did not get to its end. */
  breakOff() {
    this.#replace(drawLines(this.#transcript.lines));
    panel.scrollTop = panel.scrollHeight;
  }

  /** @returns {"exited" | "exitedSame" | "exitedChanged"} */
  finish() {
    const lines = this.#transcript.lines;
    const before = this.#before;
    this.#before = lines;
    /** @type {MarkedLine[]} */
    const marked = before ? markChanges(before, lines) : lines;
    this.#replace(drawLines(marked));
    byId("marks-label").hidden = !marked.some((line) => line.change);
    this.#reveal();
    if (!before) return "exited";
    if (marked.some((line) => line.change)) return "exitedChanged";
    return before.length === lines.length ? "exitedSame" : "exited";
  }

  /** @type {(diagnostics: Diagnostic[], goTo: (diagnostic: Diagnostic) => void) => void} */
  showDiagnostics(diagnostics, goTo) {
    const buttons = diagnostics.map((it) => {
      const place = it.file && it.line > 0 ? `${it.file}:${it.line}: ` : "";
      const button = make("button", `diagnostic ${it.severity}`, make("b", "", place, word(it.severity)), it.message);
      button.addEventListener("click", () => goTo(it));
      return button;
    });
    this.#replace(buttons);
    panel.scrollTop = 0;
  }

  /** Scrolls to the first change in what the program printed, or else to the end. */
  #reveal() {
    const change = panel.querySelector(".added:not(.narration)");
    panel.scrollTop = panel.scrollHeight;
    if (!change) return;
    const hiddenBy = panel.getBoundingClientRect().top - change.getBoundingClientRect().top;
    if (hiddenBy > 0) panel.scrollTop -= hiddenBy + panel.clientHeight / 3;
  }

  #stopDrawing() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** @param {HTMLElement[]} elements */
  #replace(elements) {
    this.#stopDrawing();
    panel.replaceChildren(...elements);
    panel.classList.remove("stale");
    byId("marks-label").hidden = true;
  }

  #drawSoFar() {
    this.#stopDrawing();
    if (this.#drawn === 0) this.#replace([]);
    const wasAtEnd = panel.scrollTop + panel.clientHeight >= panel.scrollHeight - 20;
    const lines = this.#transcript.lines;
    // The last line may have grown, or moved down.
    panel.children[this.#drawn]?.remove();
    panel.append(...drawLines(lines.slice(this.#drawn)));
    this.#drawn = Math.max(0, lines.length - 1);
    if (wasAtEnd) panel.scrollTop = panel.scrollHeight;
  }
}
