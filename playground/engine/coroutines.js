// Java's threads, by JavaScript Promise Integration (JSPI). `src/os/wasi/coroutine.rs` is the other side.
//
// The browser gives each call of a `promising` export a stack of its own, and sets that aside while a `suspending`
// import waits. The shadow stack is in memory, so whoever goes on must put its own pointer back.

/** @import { Exports } from "./process.js" */

/**
 * TypeScript does not know these yet.
 * @typedef {object} Jspi
 * @property {new (body: (...values: number[]) => unknown) => WebAssembly.ImportValue} Suspending
 * @property {(exported: (...values: number[]) => void) => (...values: number[]) => Promise<void>} promising
 */
const jspi = /** @type {Jspi} */ (/** @type {unknown} */ (WebAssembly));

/** @param {(...values: number[]) => Promise<unknown>} body */
export const suspending = (body) => new jspi.Suspending(body);
export const promising = jspi.promising;

export class Coroutines {
  /** @type {(error: unknown) => void} */
  #fail = () => {};
  /** Rejects with what a coroutine has thrown: a trap, or the exit. Nothing is resumed after that. */
  failure = new Promise((_, reject) => (this.#fail = reject));
  #onTurn;
  #stackPointer = { value: 0 };
  /** @type {(body: number) => Promise<void>} */
  #start = async () => {};
  /** @type {Map<number, () => void>} How to wake each suspended coroutine, by the address of its body. */
  #suspended = new Map();
  #running = 0;
  /** @type {(hasEnded: boolean) => void} */
  #returnToScheduler = () => {};

  /** @param {() => void} [onTurn] */
  constructor(onTurn) {
    this.#onTurn = onTurn;
  }

  imports() {
    return {
      resume: suspending((body, stackTop) => this.#resume(body, stackTop)),
      suspend: suspending(() => this.#suspend()),
    };
  }

  /** @param {Exports} exports */
  attach(exports) {
    this.#stackPointer = exports.__stack_pointer;
    this.#start = promising(exports.run_coroutine);
  }

  /** @param {number} body @param {number} stackTop @returns {Promise<boolean>} */
  #resume(body, stackTop) {
    this.#onTurn?.();
    const own = this.#stackPointer.value;
    return new Promise((resolve) => {
      this.#returnToScheduler = (hasEnded) => {
        this.#stackPointer.value = own;
        resolve(hasEnded);
      };
      this.#running = body;
      const wake = this.#suspended.get(body);
      if (wake) return wake();
      this.#stackPointer.value = stackTop;
      this.#start(body).then(() => this.#end(), this.#fail);
    });
  }

  /** @returns {Promise<void>} */
  #suspend() {
    const own = this.#stackPointer.value;
    return new Promise((resolve) => {
      this.#suspended.set(this.#running, () => {
        this.#stackPointer.value = own;
        resolve();
      });
      this.#returnToScheduler(false);
    });
  }

  #end() {
    this.#suspended.delete(this.#running);
    this.#returnToScheduler(true);
  }
}
