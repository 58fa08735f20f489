// Drafts, in the browser's storage. The first edit of a lesson or of a link's program makes a new one, and a tab
// overwrites only what it has seen. So nothing but "Delete draft" ever destroys one.

import { parseProgram } from "./program.js";

/** @import { Program } from "./program.js" */
/** @typedef {{id: string, savedAt: number, program: Program, json: string}} Draft `json` is as it was stored. */

const PREFIX = "cortado.draft.";

/** @type {Map<string, string>} What the storage refused, because it is full or forbidden. */
const unsaved = new Map();

/** @returns {Map<string, string>} The JSON of each draft, by its id. */
function stored() {
  try {
    const drafts = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return new Map([...drafts, ...unsaved]);
  } catch {
    return unsaved;
  }
}

/** @returns {Draft[]} The latest first. */
export function allDrafts() {
  const drafts = [];
  for (const [id, json] of stored()) {
    const program = parseProgram(json);
    if (program) drafts.push({ id, savedAt: Number(JSON.parse(json).savedAt), program, json });
  }
  return drafts.sort((one, other) => other.savedAt - one.savedAt);
}

/** @param {unknown} id */
export function findDraft(id) {
  return allDrafts().find((draft) => draft.id === id);
}

/**
 * @param {Program} program
 * @param {Draft | undefined} earlier What it replaces. If another tab has changed that, the result has a new id.
 * @returns {Draft}
 */
export function saveDraft(program, earlier) {
  const found = earlier && stored().get(earlier.id);
  const mayReplace = earlier && (found === undefined || found === earlier.json);
  const id = mayReplace ? earlier.id : PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
  const savedAt = Date.now();
  const json = JSON.stringify({ ...program, savedAt });
  try {
    localStorage.setItem(id, json);
    unsaved.delete(id);
  } catch {
    unsaved.set(id, json);
  }
  return { id, savedAt, program, json };
}

/** @param {Draft} draft It stays if another tab has changed it. */
export function deleteDraft(draft) {
  if (stored().get(draft.id) !== draft.json) return;
  unsaved.delete(draft.id);
  try {
    localStorage.removeItem(draft.id);
  } catch {
    // Then it was never there.
  }
}

/** @param {Draft} draft */
export function isSaved(draft) {
  return !unsaved.has(draft.id);
}

addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});
