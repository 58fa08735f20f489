// Reads the JDK's archive, which is in POSIX's ustar format: for each file a header, then its contents, in blocks.

import { Directory, File } from "@bjorn3/browser_wasi_shim";
import { place } from "./disk.js";

const BLOCK = 512;
/** Where a header has each field, and its length. */
const FIELDS = { name: [0, 100], size: [124, 12], kind: [156, 1], prefix: [345, 155] };
const REGULAR_FILE = "0";

/** The files are read-only parts of the `archive`, not copies. @param {Uint8Array} archive */
export function unpack(archive) {
  const root = new Directory([]);
  let position = 0;
  while (archive[position]) {
    const header = archive.subarray(position, position + BLOCK);
    const size = parseInt(field(header, "size"), 8);
    position += BLOCK;
    if (field(header, "kind") === REGULAR_FILE) {
      const file = new File([], { readonly: true });
      file.data = archive.subarray(position, position + size);
      place(root, `${field(header, "prefix")}/${field(header, "name")}`, file);
    }
    position += Math.ceil(size / BLOCK) * BLOCK;
  }
  return root;
}

/** @param {Uint8Array} header @param {keyof typeof FIELDS} name */
function field(header, name) {
  const [start, length] = FIELDS[name];
  return new TextDecoder().decode(header.subarray(start, start + length)).split("\0")[0];
}
