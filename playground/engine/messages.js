// What the page asks of the engine, and what passes between the engine and its worker.

/** @typedef {{name: string, bytes: Uint8Array}} BinaryFile Its name is relative to the program's folder. */

/**
 * @typedef {object} Request
 * @property {{name: string, text: string}[]} files Those that end in `.java` are compiled, unless `classes` is given.
 * @property {BinaryFile[]} [classes] What javac has made of the files.
 * @property {BinaryFile[]} [resources] Further files for the program's folder.
 * @property {string[]} [classPath] The entries of the class path after that folder, relative to it.
 * @property {string[]} [compilePath] The same for javac.
 * @property {string} [mainClass] By default a class with a main method, of the first file if it has one.
 * @property {string[]} options For `cortado`.
 * @property {string[]} args
 * @property {string} stdin
 * @property {number} [seed]
 * @property {"en" | "zh"} language
 */

/** @typedef {{stream: "out" | "err" | "narration", text: string}} Piece */
/** @typedef {"download" | "compile" | "run"} Phase */
/** @typedef {{onOutput?: (piece: Piece) => void, onPhase?: (phase: Phase) => void}} Listeners */

/**
 * Lines and columns count from 1, a tab as one column. Without a place they are 0, and the file may be "".
 * @typedef {{file: string, line: number, column: number, severity: "error" | "warning", message: string}} Diagnostic
 */

/**
 * `page` is the HTML of `--report`. `isCut` tells that some of the output was left out.
 * @typedef {{kind: "exited", status: number, page: string | null, isCut: boolean}
 *   | {kind: "compile-error", diagnostics: Diagnostic[]}
 *   | {kind: "stopped"}
 *   | {kind: "crashed", message: string}} Result
 */

/** @typedef {{kind: "run", vm: WebAssembly.Module, request: Request} | {kind: "jdk", archive: Blob}} ToWorker */

/**
 * @typedef {{kind: "needs-jdk"}
 *   | {kind: "phase", phase: Phase}
 *   | {kind: "output", pieces: Piece[]}
 *   | {kind: "result", result: Result}} FromWorker
 */

export {};
