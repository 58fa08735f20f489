// The standard streams. Like pipes, they are no terminals and have no position.

import { Fd, wasi } from "@bjorn3/browser_wasi_shim";

/** `getRandomValues` gives no more at once. */
const MOST_RANDOM_BYTES = 65_536;

class Stream extends Fd {
  fd_fdstat_get() {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_UNKNOWN, 0) };
  }

  fd_filestat_get() {
    return { ret: wasi.ERRNO_SUCCESS, filestat: new wasi.Filestat(0n, wasi.FILETYPE_UNKNOWN, BigInt(this.pending)) };
  }

  fd_seek() {
    return { ret: wasi.ERRNO_SPIPE, offset: 0n };
  }

  fd_tell() {
    return this.fd_seek();
  }

  /** The C library asks each descriptor from 3 on whether it is a folder, until it gets this answer. */
  fd_prestat_get() {
    return { ret: wasi.ERRNO_BADF, prestat: null };
  }

  /** How many bytes can be read. */
  get pending() {
    return 0;
  }
}

export class InputStream extends Stream {
  #rest;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    super();
    this.#rest = bytes;
  }

  get pending() {
    return this.#rest.length;
  }

  /** @param {number} size */
  fd_read(size) {
    const data = this.#rest.subarray(0, size);
    this.#rest = this.#rest.subarray(size);
    return { ret: wasi.ERRNO_SUCCESS, data };
  }
}

export class OutputStream extends Stream {
  #write;

  /** @param {(bytes: Uint8Array) => void} write */
  constructor(write) {
    super();
    this.#write = write;
  }

  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    this.#write(bytes);
    return { ret: wasi.ERRNO_SUCCESS, nwritten: bytes.length };
  }
}

/** `/dev/null` */
export class NullStream extends InputStream {
  constructor() {
    super(new Uint8Array());
  }

  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    return { ret: wasi.ERRNO_SUCCESS, nwritten: bytes.length };
  }
}

/** `/dev/random`. Without it a JDK takes seconds to seed a `SecureRandom`. */
export class RandomStream extends NullStream {
  /** @param {number} size */
  fd_read(size) {
    return { ret: wasi.ERRNO_SUCCESS, data: crypto.getRandomValues(new Uint8Array(Math.min(size, MOST_RANDOM_BYTES))) };
  }
}
