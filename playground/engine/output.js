// Passes a program's output on in batches, and only as much of a flood as a page can show: its start and its end.

/** @import { Piece } from "./messages.js" */

const BATCH_MILLISECONDS = 50;
/** How much of the start is shown, and how much of the end. */
const HEAD = { characters: 300_000, lines: 5000 };
const TAIL = { characters: 20_000, lines: 100 };

const NOTICES = {
  en: {
    start: "[There is too much output. Only its last lines will follow, when the program ends.]",
    end: (/** @type {number} */ count) => `[${count.toLocaleString("en")} characters are left out.]`,
  },
  zh: {
    start: "[输出太多。程序结束时，只会再显示最后几行。]",
    end: (/** @type {number} */ count) => `[省略了 ${count.toLocaleString("zh")} 个字符。]`,
  },
};

export class Output {
  /** Whether something has been left out for good. */
  isCut = false;
  #notices;
  #send;
  /** One for each stream, since a character may come in several writes. */
  #decoders = { out: newDecoder(), err: newDecoder(), narration: newDecoder() };
  /** @type {Piece[]} */
  #batch = [];
  #lastSent = -Infinity;
  #room = { ...HEAD };
  /** @type {Piece[] | undefined} What has come since the room ran out, or the end of that. */
  #tail;
  #tailCharacters = 0;
  #dropped = 0;

  /** @param {"en" | "zh"} language @param {(pieces: Piece[]) => void} send */
  constructor(language, send) {
    this.#notices = NOTICES[language];
    this.#send = send;
  }

  /** @param {Piece["stream"]} stream @param {Uint8Array} bytes */
  add(stream, bytes) {
    let text = this.#decoders[stream].decode(bytes, { stream: true });
    if (!this.#tail) {
      const length = takeStart(text, this.#room);
      append(this.#batch, stream, text.slice(0, length));
      text = text.slice(length);
      if (text === "") return this.flushIfDue();
      this.#tail = [];
      append(this.#batch, "err", `\n${this.#notices.start}\n`);
      this.flush();
    }
    append(this.#tail, stream, text);
    this.#tailCharacters += text.length;
    if (this.#tailCharacters > 4 * TAIL.characters) this.#trimTail();
  }

  flushIfDue() {
    if (this.#batch.length > 0 && performance.now() - this.#lastSent >= BATCH_MILLISECONDS) this.flush();
  }

  flush() {
    if (this.#batch.length > 0) this.#send(this.#batch);
    this.#batch = [];
    this.#lastSent = performance.now();
  }

  finish() {
    this.#trimTail();
    this.isCut = this.#dropped > 0;
    if (this.isCut) append(this.#batch, "err", `${this.#notices.end(this.#dropped)}\n`);
    this.#batch.push(...(this.#tail ?? []));
    this.flush();
  }

  #trimTail() {
    if (!this.#tail) return;
    const room = { ...TAIL };
    /** @type {Piece[]} */
    const kept = [];
    this.#tailCharacters = 0;
    for (const { stream, text } of this.#tail.reverse()) {
      const length = takeEnd(text, room);
      if (length > 0) kept.push({ stream, text: text.slice(-length) });
      this.#tailCharacters += length;
      this.#dropped += text.length - length;
    }
    this.#tail = kept.reverse();
  }
}

function newDecoder() {
  return new TextDecoder("utf-8", { ignoreBOM: true });
}

/** @param {Piece[]} pieces @param {Piece["stream"]} stream @param {string} text */
function append(pieces, stream, text) {
  const last = pieces.at(-1);
  if (last?.stream === stream) last.text += text;
  else if (text !== "") pieces.push({ stream, text });
}

/**
 * How much of the start of `text` fits into `room`, which shrinks by that.
 * @param {string} text @param {typeof HEAD} room
 */
function takeStart(text, room) {
  let length = 0;
  while (length < text.length && room.characters > 0 && room.lines > 0) {
    room.characters--;
    if (text[length++] === "\n") room.lines--;
  }
  return length;
}

/** The same for its end. @param {string} text @param {typeof TAIL} room */
function takeEnd(text, room) {
  let length = 0;
  while (length < text.length && room.characters > 0 && room.lines >= 0) {
    if (text[text.length - 1 - length] === "\n" && --room.lines < 0) break;
    room.characters--;
    length++;
  }
  return length;
}
