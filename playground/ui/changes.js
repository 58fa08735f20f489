// Finds what changed between the lines of two runs.

import { diffArrays, diffWordsWithSpace } from "diff";

/** @import { Line } from "./transcript.js" */
/** @typedef {{value: string, added: boolean}} Part */
/** @typedef {Line & {change?: "added" | "removed", parts?: Part[]}} MarkedLine Parts show the new words of a line. */

/** Comparing takes the square of the number of differences. Past this many, the whole middle counts as new. */
const MAX_DIFFERENCES = 500;
const MAX_NEW_WORDS = 12;

/** @param {Line} line An edit renumbers the source's lines, which is no change in what happened. */
function essenceOf({ stream, text }) {
  if (stream !== "narration") return `${stream} ${text}`;
  return `${stream} ${text.replace(/\.java:\d+ *|\bline \d+|第 \d+ 行/g, " ")}`;
}

/** @type {(before: Line[], now: Line[]) => MarkedLine[]} The lines of now, and among them those that are gone. */
export function markChanges(before, now) {
  const old = before.map(essenceOf);
  const fresh = now.map(essenceOf);
  const stretches = diffArrays(old, fresh, { maxEditLength: MAX_DIFFERENCES });
  if (!stretches) return markMiddle(old, fresh, now);

  /** @type {MarkedLine[]} */
  const marked = [];
  /** @type {Line[]} The lines that were removed just here. */
  let replaced = [];
  let oldIndex = 0;
  let newIndex = 0;
  for (const { added, removed, count } of stretches) {
    const oldLines = added ? [] : before.slice(oldIndex, oldIndex + count);
    const newLines = removed ? [] : now.slice(newIndex, newIndex + count);
    oldIndex += oldLines.length;
    newIndex += newLines.length;
    if (removed) marked.push(...oldLines.map(markRemoved));
    else if (added) marked.push(...newLines.map((line, index) => markAdded(line, replaced.at(index - count))));
    else marked.push(...newLines);
    replaced = removed ? oldLines : [];
  }
  return marked;
}

/** @type {(line: Line) => MarkedLine} */
function markRemoved(line) {
  return { ...line, change: "removed" };
}

/** @type {(line: Line, replaced?: Line) => MarkedLine} */
function markAdded(line, replaced) {
  if (replaced?.stream !== line.stream) return { ...line, change: "added" };
  const parts = diffWordsWithSpace(replaced.text, line.text, { maxEditLength: MAX_NEW_WORDS });
  return { ...line, change: "added", parts: parts?.filter((part) => !part.removed) };
}

/** @type {(old: string[], fresh: string[], now: Line[]) => MarkedLine[]} */
function markMiddle(old, fresh, now) {
  const first = fresh.findIndex((line, index) => line !== old[index]);
  const last = fresh.findLastIndex((line, index) => line !== old.at(index - fresh.length));
  if (first < 0 || last < first) return now;
  return now.map((line, index) => (index >= first && index <= last ? markAdded(line) : line));
}
