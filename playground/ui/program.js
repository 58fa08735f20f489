// A program: all that the user can change. Drafts and links hold it as JSON.

/** @typedef {{name: string, text: string}} SourceFile */

/**
 * @typedef {object} Program
 * @property {SourceFile[]} files
 * @property {string} stdin
 * @property {string} args As typed.
 * @property {string} seed As typed.
 * @property {string} lesson The name of the lesson that it began as, which supplies options and resources, or "".
 * @property {number} command Which of that lesson's commands runs it.
 */

export const MAX_FILES = 100;
/** For `cortado`, unless a lesson has others. */
export const USUAL_OPTIONS = ["--explain"];

const HELLO = `public class Main {
    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
`;

/** @returns {Program} */
export function newProgram() {
  return { files: [{ name: "Main.java", text: HELLO }], stdin: "", args: "", seed: "", lesson: "", command: 0 };
}

/** @param {string} name */
export function isFileName(name) {
  return /^[\p{ID_Continue}$]{1,200}\.java$/u.test(name);
}

/**
 * @param {string} json From a link or from storage, so it may be anything.
 * @returns {Program | undefined}
 */
export function parseProgram(json) {
  try {
    const { files, stdin, args, seed, lesson, command } = JSON.parse(json);
    /** @type {SourceFile[]} */
    const sources = files.map((/** @type {SourceFile} */ { name, text }) => ({ name, text }));
    const texts = [stdin, args, seed, lesson, ...sources.flatMap((file) => [file.name, file.text])];
    if (!texts.every((text) => typeof text === "string") || !Number.isInteger(command)) return undefined;
    if (sources.length === 0 || sources.length > MAX_FILES) return undefined;
    const names = new Set(sources.map((file) => file.name).filter(isFileName));
    if (names.size !== sources.length) return undefined;
    return { files: sources, stdin, args, seed, lesson, command };
  } catch {
    return undefined;
  }
}

/** @type {<T>(one: T, other: T) => boolean} For programs and their parts. */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
