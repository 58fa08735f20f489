// The dialog that hands out a link.

import { byId, fieldById, onClick } from "./dom.js";
import { writeLink } from "./link.js";
import { showNotice } from "./status.js";
import { Complaint, say } from "./words.js";

/** @import { Link } from "./link.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("sharing"));

/** @param {Link} link */
export async function share(link) {
  const field = fieldById("link");
  try {
    field.value = location.href.split("#")[0] + (await writeLink(link));
  } catch (error) {
    if (!(error instanceof Complaint)) throw error;
    return showNotice(error.key);
  }
  say(byId("copied"), "copyYourself");
  dialog.showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    say(byId("copied"), "copied");
  } catch {
    // There is no clipboard over plain HTTP, or without permission.
  }
}

onClick("close-sharing", () => dialog.close());
