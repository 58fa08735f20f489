// Fetches the VM, with the worker's script, and the JDK, each once. After that, a run needs no network.
//
// `engine.json` names their files, and is never taken from the browser's cache unasked. Each name has a digest of the
// contents in it, so those can be. They are gzipped, under an ending for which no host adds a `Content-Encoding`.

/** @typedef {"vm" | "jdk"} Part */
/** @typedef {{what: Part, loaded: number, total: number}} Progress */

export class DownloadError extends Error {
  /** @param {Part} what @param {unknown} cause */
  constructor(what, cause) {
    super(`cannot download the ${what.toUpperCase()}: ${cause}`);
    this.name = "DownloadError";
    this.what = what;
  }
}

export class Downloads {
  #base;
  #onProgress;
  /** @type {Map<Part, Promise<unknown>>} */
  #started = new Map();
  /** @type {Set<Part>} */
  #finished = new Set();
  /** @type {Set<Part>} */
  #failed = new Set();

  /** @param {string} base @param {(progress: Progress) => void} onProgress */
  constructor(base, onProgress) {
    this.#base = base;
    this.#onProgress = onProgress;
  }

  /** The script is the address of a copy in memory. */
  vm() {
    return this.#once("vm", async (body) => {
      const module = await WebAssembly.compile(await body.arrayBuffer());
      const source = await this.#fetch("worker.js", "no-cache");
      const script = URL.createObjectURL(new Blob([await source.text()], { type: "text/javascript" }));
      return { module, script };
    });
  }

  /** The archive of the JDK's files. A blob goes to a worker without being copied. */
  jdk() {
    return this.#once("jdk", (body) => body.blob());
  }

  /** @param {Part} what */
  has(what) {
    return this.#finished.has(what);
  }

  /** @template T @param {Part} what @param {(body: Response) => Promise<T>} prepare */
  #once(what, prepare) {
    const attempt = async () => {
      try {
        const part = await prepare(await this.#download(what));
        this.#finished.add(what);
        return part;
      } catch (error) {
        this.#started.delete(what);
        this.#failed.add(what);
        throw new DownloadError(what, error);
      }
    };
    if (!this.#started.has(what)) this.#started.set(what, attempt());
    return /** @type {Promise<T>} */ (this.#started.get(what));
  }

  /** @param {Part} what */
  async #download(what) {
    const index = await this.#fetch("engine.json", "no-cache");
    /** @type {{name: string, bytes: number}} */
    const file = (await index.json())[what];
    // What has failed may be a damaged copy in the cache.
    const response = await this.#fetch(file.name, this.#failed.has(what) ? "reload" : "force-cache");
    let loaded = 0;
    const counter = new TransformStream({
      transform: (chunk, controller) => {
        loaded += chunk.length;
        this.#onProgress({ what, loaded, total: file.bytes });
        controller.enqueue(chunk);
      },
    });
    const inflated = response.body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(inflated);
  }

  /** @param {string} name @param {RequestCache} cache */
  async #fetch(name, cache) {
    const response = await fetch(new URL(name, this.#base), { cache });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    return response;
  }
}
