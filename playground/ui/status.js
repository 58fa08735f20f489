// The status line, the progress of downloads, and the notice about something that went wrong.

import { byId, onClick } from "./dom.js";
import { say } from "./words.js";

/** @import { Progress } from "../engine/downloads.js" */
/** @import { Word } from "./words.js" */

/** @type {(key: Word, detail?: string | number) => void} */
export function showStatus(key, detail) {
  say(byId("status"), key, detail);
}

/** @param {Progress} progress */
export function showProgress({ what, loaded, total }) {
  /** @param {number} bytes */
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  byId("download").hidden = loaded >= total;
  say(byId("download-text"), `${what}Progress`, `${megabytes(loaded)} / ${megabytes(total)}`);
  byId("progress").setAttribute("value", String(loaded / total));
}

export function hideProgress() {
  byId("download").hidden = true;
}

/** @type {(key: Word, options?: {detail?: string, retry?: () => void}) => void} */
export function showNotice(key, { detail, retry } = {}) {
  say(byId("notice-text"), key, detail);
  byId("notice").hidden = false;
  byId("retry").hidden = !retry;
  byId("retry").onclick = retry ?? null;
}

export function hideNotice() {
  byId("notice").hidden = true;
}

onClick("dismiss", hideNotice);
