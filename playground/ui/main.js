// Starts the playground, and connects its controls.

import { isSupported } from "../engine/engine.js";
import { byId, fieldById, onClick } from "./dom.js";
import { applySettings, switchLanguage, switchTheme } from "./settings.js";
import { share } from "./sharing.js";
import { listenToViews, showView } from "./views.js";
import { say } from "./words.js";
import { INPUTS, Workspace } from "./workspace.js";

/** @param {Workspace} workspace */
function listen(workspace) {
  onClick("run", () => {
    workspace.run();
    // On a phone, the output is below the editor.
    byId("result").scrollIntoView({ block: "nearest" });
  });
  onClick("stop", () => workspace.runner.stop());
  onClick("share", () => share(workspace.link()));
  onClick("delete-draft", () => workspace.deleteDraft());
  onClick("theme", switchTheme);
  onClick("language", () => {
    switchLanguage();
    workspace.editor.translate();
    // The narration and the steps are in the language of their run.
    workspace.runner.reset();
    workspace.run();
  });
  byId("menu").addEventListener("change", () => workspace.choose(fieldById("menu").value));
  byId("command").addEventListener("change", () => workspace.chooseCommand(Number(fieldById("command").value)));
  for (const input of INPUTS) byId(input).addEventListener("input", () => workspace.save());
  listenToViews(() => workspace.steps.focus());

  /** @param {KeyboardEvent} event */
  const runOnControlEnter = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    workspace.run();
  };
  // The editor has its own use for this key, so the window takes it first.
  addEventListener("keydown", runOnControlEnter, { capture: true });
  addEventListener("popstate", () => workspace.followAddress());
  addEventListener("storage", () => workspace.draw());
  // Whoever only looks is spared the large download.
  for (const event of ["click", "keydown"]) addEventListener(event, () => workspace.runner.prefetch(), { once: true });
}

function start() {
  applySettings();
  if (!isSupported() || location.protocol === "file:") {
    say(byId("refusal"), isSupported() ? "notServed" : "tooOld");
    byId("refusal").hidden = false;
    return;
  }
  byId("app").hidden = false;
  showView("code");
  const workspace = new Workspace();
  listen(workspace);
  workspace.followAddress();
}

start();
