// What Java expects of files, and the shim leaves out: times, appending, a limit, and growth in linear time.

import { Inode, OpenDirectory, OpenFile, wasi } from "@bjorn3/browser_wasi_shim";

/** @import { Directory, Fd, File } from "@bjorn3/browser_wasi_shim" */

/** The files of a run may grow by this much in all. */
const ROOM_BYTES = 256 << 20;
/** Where a `filestat` has its three times. */
const TIME_OFFSETS = [40, 48, 56];

/** What the descriptors of one process share. */
class Ledger {
  room = ROOM_BYTES;
  #started = now();
  /** @type {Map<bigint, bigint>} When each file was last changed, by its number. */
  #changed = new Map();

  /** @param {bigint} ino @param {bigint} nanos */
  touch(ino, nanos = now()) {
    this.#changed.set(ino, nanos);
  }

  /** @param {bigint} ino @param {bigint} nanos @param {number} flags Only the time of the last change is kept. */
  setTimes(ino, nanos, flags) {
    if (flags & wasi.FSTFLAGS_MTIM) this.touch(ino, nanos);
    if (flags & wasi.FSTFLAGS_MTIM_NOW) this.touch(ino);
    return wasi.ERRNO_SUCCESS;
  }

  /** @template {{filestat: wasi.Filestat | null}} T @param {T} answer */
  withTimes(answer) {
    if (answer.filestat) {
      const time = this.#changed.get(answer.filestat.ino) ?? this.#started;
      answer.filestat = new TimedFilestat(answer.filestat, time);
    }
    return answer;
  }
}

/** The shim would write the times to the wrong places. */
class TimedFilestat extends wasi.Filestat {
  #time;

  /** @param {wasi.Filestat} status @param {bigint} time */
  constructor({ ino, filetype, size }, time) {
    super(ino, filetype, size);
    this.#time = time;
  }

  /** @param {DataView} memory @param {number} address */
  write_bytes(memory, address) {
    super.write_bytes(memory, address);
    for (const offset of TIME_OFFSETS) memory.setBigUint64(address + offset, this.#time, true);
  }
}

function now() {
  return BigInt(Date.now()) * 1_000_000n;
}

class OpenFolder extends OpenDirectory {
  #ledger;

  /** @param {Directory} folder @param {Ledger} ledger */
  constructor(folder, ledger) {
    super(folder);
    this.#ledger = ledger;
  }

  /** The C library gives a new descriptor only the rights that its folder passes on. */
  fd_fdstat_get() {
    const fdstat = new wasi.Fdstat(wasi.FILETYPE_DIRECTORY, 0);
    fdstat.fs_rights_inherited = BigInt.asUintN(64, -1n);
    return { ret: wasi.ERRNO_SUCCESS, fdstat };
  }

  /**
   * @param {number} lookup @param {string} path @param {number} how
   * @param {bigint} rights @param {bigint} inherited @param {number} flags
   * @returns {{ret: number, fd_obj: Fd | null}}
   */
  path_open(lookup, path, how, rights, inherited, flags) {
    const { ret, fd_obj: opened } = super.path_open(lookup, path, how, rights, inherited, flags);
    const writes = (rights & BigInt(wasi.RIGHTS_FD_WRITE)) !== 0n;
    if (opened instanceof OpenDirectory) {
      if (writes) return { ret: wasi.ERRNO_ISDIR, fd_obj: null };
      return { ret, fd_obj: new OpenFolder(opened.dir, this.#ledger) };
    }
    if (!(opened instanceof OpenFile)) return { ret, fd_obj: opened };
    if (writes && opened.file.data.length === 0) this.#ledger.touch(opened.file.ino);
    return { ret, fd_obj: new GrowingFile(opened.file, this.#ledger, writes, flags) };
  }

  /** @param {string} path */
  path_create_directory(path) {
    const how = wasi.OFLAGS_CREAT | wasi.OFLAGS_DIRECTORY | wasi.OFLAGS_EXCL;
    return this.path_open(0, path, how, 0n, 0n, 0).ret;
  }

  /** @param {number} lookup @param {string} path */
  path_filestat_get(lookup, path) {
    return this.#ledger.withTimes(super.path_filestat_get(lookup, path));
  }

  /**
   * @param {number} lookup @param {string} path
   * @param {bigint} _accessed @param {bigint} changed @param {number} flags
   */
  path_filestat_set_times(lookup, path, _accessed, changed, flags) {
    const { ret, filestat } = super.path_filestat_get(lookup, path);
    return filestat ? this.#ledger.setTimes(filestat.ino, changed, flags) : ret;
  }

  /** Nothing is a symbolic link. @param {string} path */
  path_readlink(path) {
    return { ret: super.path_filestat_get(0, path).ret || wasi.ERRNO_INVAL, data: null };
  }
}

export class OpenRoot extends OpenFolder {
  /** @param {Directory} root */
  constructor(root) {
    super(root, new Ledger());
  }

  fd_prestat_get() {
    return { ret: wasi.ERRNO_SUCCESS, prestat: wasi.Prestat.dir("/") };
  }
}

/** A file's `data` is the start of a larger buffer, whose rest is zero. */
class GrowingFile extends OpenFile {
  #ledger;
  #writes;
  #flags;

  /** @param {File} file @param {Ledger} ledger @param {boolean} writes @param {number} flags */
  constructor(file, ledger, writes, flags) {
    super(file);
    this.#ledger = ledger;
    this.#writes = writes;
    this.#flags = flags;
    if (flags & wasi.FDFLAGS_APPEND) this.file_pos = file.size;
  }

  fd_fdstat_get() {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_REGULAR_FILE, this.#flags) };
  }

  fd_filestat_get() {
    return this.#ledger.withTimes(super.fd_filestat_get());
  }

  /** @param {bigint} _accessed @param {bigint} changed @param {number} flags */
  fd_filestat_set_times(_accessed, changed, flags) {
    return this.#ledger.setTimes(this.file.ino, changed, flags);
  }

  /** @param {bigint} size */
  fd_filestat_set_size(size) {
    if (!this.#writes) return wasi.ERRNO_BADF;
    const length = Number(size);
    const old = this.file.data;
    if (length - old.length > this.#ledger.room) return wasi.ERRNO_NOSPC;
    this.#ledger.room -= length - old.length;
    this.#ledger.touch(this.file.ino);
    if (length <= old.buffer.byteLength) {
      old.fill(0, length);
      this.file.data = new Uint8Array(old.buffer, 0, length);
    } else {
      this.file.data = new Uint8Array(Math.max(length, 2 * old.length)).subarray(0, length);
      this.file.data.set(old);
    }
    return wasi.ERRNO_SUCCESS;
  }

  /** Without a copy, which counts for the JDK's image. @param {number} size */
  fd_read(size) {
    const start = Number(this.file_pos);
    const data = this.file.data.subarray(start, start + size);
    this.file_pos += BigInt(data.length);
    return { ret: wasi.ERRNO_SUCCESS, data };
  }

  /** @param {Uint8Array} bytes */
  fd_write(bytes) {
    if (this.#flags & wasi.FDFLAGS_APPEND) this.file_pos = this.file.size;
    const end = this.file_pos + BigInt(bytes.length);
    const ret = this.fd_filestat_set_size(end > this.file.size ? end : this.file.size);
    if (ret !== wasi.ERRNO_SUCCESS) return { ret, nwritten: 0 };
    this.file.data.set(bytes, Number(this.file_pos));
    this.file_pos = end;
    return { ret, nwritten: bytes.length };
  }
}

export class Device extends Inode {
  #stream;

  /** @param {Fd} stream */
  constructor(stream) {
    super();
    this.#stream = stream;
  }

  path_open() {
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: this.#stream };
  }

  stat() {
    return new wasi.Filestat(this.ino, wasi.FILETYPE_CHARACTER_DEVICE, 0n);
  }
}
