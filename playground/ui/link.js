// Links. All is in the fragment, which a browser never sends:
//
//     #lesson=ways-to-end&command=2      a lesson as it is
//     #program=eJyrVk…                   any program: its JSON, compressed by zlib, in Base64 for URLs
//     …&view=steps&step=12&by=line       where the reader starts
//
// zlib's checksum tells a damaged link from a sound one.

import { lessonNamed, programOf } from "./lessons.js";
import { isSame, parseProgram } from "./program.js";
import { Complaint } from "./words.js";

/** @import { Program } from "./program.js" */
/** @typedef {{program: Program, view: string, step: string}} Link The step is as in `step=12&by=line`, or "". */

/** Even if it does not compress, such a program fits into the megabyte that Firefox allows an address. */
const MAX_BYTES = 500_000;

/** @param {Program} program The fragment for it, if it is a lesson as it is. */
export function lessonFragment(program) {
  const lesson = lessonNamed(program.lesson);
  if (!lesson?.commands[program.command] || !isSame(program, programOf(lesson, program.command))) return undefined;
  return program.command === 0 ? `#lesson=${lesson.name}` : `#lesson=${lesson.name}&command=${program.command + 1}`;
}

/** @param {Link} link */
export async function writeLink({ program, view, step }) {
  const parts = [lessonFragment(program) ?? `#program=${await compress(JSON.stringify(program))}`];
  if (view !== "code") parts.push(`view=${view}`);
  if (step) parts.push(step);
  return parts.join("&");
}

/** @type {(fragment: string) => Promise<Link>} */
export async function readLink(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  const program = parts.has("lesson") ? readLesson(parts) : parseProgram(await expand(parts.get("program") ?? ""));
  if (!program) throw new Complaint("damagedLink");
  return { program, view: parts.get("view") ?? "code", step: readStep(fragment) };
}

/** @param {string} fragment Of a link, or of the stepping page. */
export function readStep(fragment) {
  return /\bstep=\d{1,9}(&by=[a-z]{1,20})?/.exec(fragment)?.[0] ?? "";
}

/** @param {URLSearchParams} parts */
function readLesson(parts) {
  const lesson = lessonNamed(parts.get("lesson") ?? "");
  const command = Number(parts.get("command") ?? 1) - 1;
  if (!lesson?.commands[command]) throw new Complaint("unknownLesson");
  return programOf(lesson, command);
}

/** @param {string} text */
async function compress(text) {
  const plain = new Blob([text]);
  if (plain.size > MAX_BYTES) throw new Complaint("hugeLink");
  const stream = plain.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} encoded A short link may expand to gigabytes, so this gives up at the limit. */
async function expand(encoded) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MAX_BYTES) next.error();
      else next.enqueue(chunk);
    },
  });
  try {
    const binary = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    return await new Response(stream).text();
  } catch {
    throw new Complaint(size > MAX_BYTES ? "hugeLink" : "damagedLink");
  }
}
