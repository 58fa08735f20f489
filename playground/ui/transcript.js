// What a run printed, as lines. The engine has already cut a flood short.

/** @import { Piece } from "../engine/messages.js" */
/** @typedef {Piece} Line Without its line break. */

/** A change between `out` and `err` begins a line. Past this many lines it does not, or each letter could be one. */
const MANY_LINES = 10_000;

export class Transcript {
  /** @type {Line[]} Only the last can still grow. */
  lines = [];
  #hasLineEnded = true;

  /** @param {Piece} piece */
  add({ stream, text }) {
    if (stream === "narration") return this.#narrate(text);
    for (const [part] of text.matchAll(/[^\n]*\n|[^\n]+/g)) {
      const content = part.replace(/\r?\n$/, "");
      const last = this.lines[this.lines.length - 1];
      const continues = !this.#hasLineEnded && (last.stream === stream || this.lines.length > MANY_LINES);
      if (continues) last.text += content;
      else this.lines.push({ stream, text: content });
      this.#hasLineEnded = part.endsWith("\n");
    }
  }

  /** @param {string} text Whole lines. They go before a line that the program has only begun, so that it stays whole. */
  #narrate(text) {
    const begun = this.#hasLineEnded ? undefined : this.lines.pop();
    for (const line of text.replace(/\n$/, "").split("\n")) this.lines.push({ stream: "narration", text: line });
    if (begun) this.lines.push(begun);
  }
}
