// Finds the class to start, from the class files (JVMS 4.1).

/** @import { BinaryFile } from "./messages.js" */

const UTF8 = 1;
const LONG = 5;
const DOUBLE = 6;
/** @type {Record<number, number>} The bytes after each other tag of the constant pool (JVMS 4.4). */
const CONSTANT_BYTES = {
  3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2,
};
const PRIVATE = 0x2;
const MAIN_DESCRIPTORS = ["([Ljava/lang/String;)V", "()V"];

/**
 * Of the classes with a main method, one of the earliest file: that which is named after it, else the first.
 * If there is none, it is one without, for the VM to say what is wrong.
 * @param {BinaryFile[]} classes @param {{name: string}[]} sources
 */
export function findMainClass(classes, sources) {
  const fileNames = sources.map(({ name }) => name.slice(name.lastIndexOf("/") + 1));
  const candidates = classes.map(({ name: path, bytes }) => {
    const name = path.replace(/\.class$/, "").replaceAll("/", ".");
    const { hasMain, source } = summarize(bytes);
    const isNamedAfterFile = `.${name}.java`.endsWith(`.${source}`);
    return { name, hasMain, file: fileNames.indexOf(source), isNamedAfterFile };
  });
  candidates.sort((one, other) => {
    if (one.hasMain !== other.hasMain) return one.hasMain ? -1 : 1;
    if (one.file !== other.file) return one.file - other.file;
    return Number(other.isNamedAfterFile) - Number(one.isNamedAfterFile);
  });
  return candidates[0]?.name ?? "Main";
}

class Reader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  /** @param {number} count */
  take(count) {
    this.#position += count;
    return this.#bytes.subarray(this.#position - count, this.#position);
  }

  /** @param {number} count Of bytes, the highest first. */
  number(count) {
    return this.take(count).reduce((value, byte) => value * 256 + byte, 0);
  }

  /** @template T @param {() => T} readItem */
  list(readItem) {
    return Array.from({ length: this.number(2) }, readItem);
  }
}

/** @param {Uint8Array} bytes */
function summarize(bytes) {
  const reader = new Reader(bytes);
  // The magic number and the version.
  reader.take(8);
  const texts = readTexts(reader);
  const text = () => texts[reader.number(2)];
  const attribute = () => ({ name: text(), body: reader.take(reader.number(4)) });
  const member = () => {
    const access = reader.number(2);
    const name = text();
    const descriptor = text();
    reader.list(attribute);
    return { access, name, descriptor };
  };
  // The access flags, the class and its superclass; then its interfaces and fields.
  reader.take(6);
  reader.list(() => reader.take(2));
  reader.list(member);
  const mains = reader.list(member).filter(({ name, access }) => name === "main" && !(access & PRIVATE));
  const source = reader.list(attribute).find(({ name }) => name === "SourceFile");
  return {
    hasMain: mains.some(({ descriptor }) => MAIN_DESCRIPTORS.includes(descriptor)),
    source: source ? texts[new Reader(source.body).number(2)] : "",
  };
}

/** The texts of the constant pool, by their index. @param {Reader} reader */
function readTexts(reader) {
  /** @type {string[]} */
  const texts = [];
  const decoder = new TextDecoder();
  const count = reader.number(2);
  for (let index = 1; index < count; index++) {
    const tag = reader.number(1);
    if (tag === UTF8) texts[index] = decoder.decode(reader.take(reader.number(2)));
    else reader.take(CONSTANT_BYTES[tag]);
    // These take two entries.
    if (tag === LONG || tag === DOUBLE) index++;
  }
  return texts;
}
