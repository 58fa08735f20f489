// The files of one run, in memory. The shim has the tree, and `open-files.js` what a running program does with it.

import { Directory, File } from "@bjorn3/browser_wasi_shim";
import { Device, OpenRoot } from "./open-files.js";
import { NullStream, RandomStream } from "./streams.js";

/** @import { Inode } from "@bjorn3/browser_wasi_shim" */
/** @import { BinaryFile } from "./messages.js" */

/** The program's folder, which is also the current one. */
export const HOME = "/home";

export class Disk {
  root = new Directory([]);

  constructor() {
    this.makeFolder(HOME);
    this.makeFolder("/tmp");
    const devices = this.makeFolder("/dev").contents;
    devices.set("null", new Device(new NullStream()));
    devices.set("random", new Device(new RandomStream()));
    devices.set("urandom", new Device(new RandomStream()));
  }

  /** The descriptor through which a process reaches all files. */
  open() {
    return new OpenRoot(this.root);
  }

  /** @param {Directory} jdk Its files are read-only. Its folders are copied, since a program may change them. */
  mountJdk(jdk) {
    this.root.contents.set("jdk", copyOfTree(jdk));
  }

  /** @param {string} path */
  makeFolder(path) {
    return folderIn(this.root, path);
  }

  /** @param {string} path @param {Uint8Array} bytes */
  write(path, bytes) {
    place(this.root, path, new File(bytes));
  }

  /** @param {string} path */
  read(path) {
    /** @type {Inode | undefined} */
    let found = this.root;
    for (const name of namesIn(path)) found = found instanceof Directory ? found.contents.get(name) : undefined;
    return found instanceof File ? found.data : undefined;
  }

  /** With those of the folders in it. @param {string} path */
  filesIn(path) {
    return filesUnder(this.makeFolder(path), "");
  }
}

/** @param {string} path */
function namesIn(path) {
  return path.split("/").filter((name) => name !== "" && name !== ".");
}

/** Makes the folders that are missing. @param {Directory} root @param {string} path */
function folderIn(root, path) {
  let folder = root;
  for (const name of namesIn(path)) {
    const inner = folder.contents.get(name) ?? new Directory([]);
    if (!(inner instanceof Directory)) throw new Error(`${name} cannot be both a file and a folder`);
    folder.contents.set(name, inner);
    folder = inner;
  }
  return folder;
}

/** @param {Directory} root @param {string} path @param {File} file */
export function place(root, path, file) {
  const nameStart = path.lastIndexOf("/") + 1;
  folderIn(root, path.slice(0, nameStart)).contents.set(path.slice(nameStart), file);
}

/** @param {Directory} folder @returns {Directory} */
function copyOfTree(folder) {
  const copy = new Directory([]);
  for (const [name, entry] of folder.contents) {
    copy.contents.set(name, entry instanceof Directory ? copyOfTree(entry) : entry);
  }
  return copy;
}

/** @param {Directory} folder @param {string} prefix @returns {BinaryFile[]} */
function filesUnder(folder, prefix) {
  return [...folder.contents].flatMap(([name, entry]) => {
    if (entry instanceof Directory) return filesUnder(entry, `${prefix}${name}/`);
    return entry instanceof File ? [{ name: prefix + name, bytes: entry.data }] : [];
  });
}
