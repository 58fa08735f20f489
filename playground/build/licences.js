// Collects the licences of the npm packages in the scripts, and of the crates in the wasm.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{name: string, version: string, license: string, folder: string}} Package */

const PREFACE = `The playground contains the work of others.

The Java compiler and class library are OpenJDK's, under the GNU General Public License, version 2, with the
Classpath Exception. jdk-licence.txt, beside this file, has its text and says where the source is.

The wasm holds Rust's standard library (MIT OR Apache-2.0), wasi-libc (Apache-2.0 WITH LLVM-exception OR Apache-2.0
OR MIT), and the crates below. The scripts hold the npm packages below.
`;

/** @type {(inputs: string[]) => Package[]} */
function npmPackages(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return Array.from(folders, (folder) => {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { ...manifest, folder };
  });
}

/** @returns {Package[]} */
function crates() {
  /** @param {string} line */
  const cargo = (line) => execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: Infinity });
  const features = "--no-default-features --features optimize,jdk,explain";
  const tree = cargo(`tree --locked --target wasm32-wasip1 ${features} --edges normal,no-proc-macro --prefix none`);
  const linked = new Set(tree.split("\n").map((line) => line.split(" (")[0]));
  /** @type {(Package & {manifest_path: string, source: string | null})[]} */
  const known = JSON.parse(cargo("metadata --locked --format-version 1 --filter-platform wasm32-wasip1")).packages;
  const used = known.filter((it) => it.source && linked.has(`${it.name} v${it.version}`));
  return used.map((it) => ({ ...it, folder: dirname(it.manifest_path) }));
}

/** @param {Package} it */
function describe({ name, version, license, folder }) {
  const files = readdirSync(folder, { withFileTypes: true }).filter((it) => it.isFile());
  const licences = files.filter((it) => /^(licen[cs]e|copying|notice)/i.test(it.name));
  const texts = licences.map((it) => readFileSync(join(folder, it.name), "utf8"));
  return [`${"=".repeat(80)}\n${name} ${version} (${license})\n`, ...texts].join("\n");
}

/** @param {string[]} inputs The files that went into the scripts. */
export function licences(inputs) {
  return [PREFACE, ...[...npmPackages(inputs), ...crates()].map(describe)].join("\n");
}
