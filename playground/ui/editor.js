// The editor, with a tab for each file.

import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { byId, make, onClick } from "./dom.js";
import { JAVA_EDITING, publicClassOf } from "./java.js";
import { isFileName, MAX_FILES } from "./program.js";
import { CHINESE_PHRASES, language, word } from "./words.js";

/** @import { Diagnostic } from "../engine/messages.js" */
/** @import { SourceFile } from "./program.js" */
/** @typedef {{name: string, state: EditorState, isFaulty: boolean}} Tab The state has its text and history. */

const wording = new Compartment();

/** @type {(file: SourceFile, isFixed?: boolean) => Tab} */
function makeTab({ name, text }, isFixed = false) {
  const extensions = [JAVA_EDITING, wording.of([]), EditorState.readOnly.of(isFixed)];
  return { name, state: EditorState.create({ doc: text, extensions }), isFaulty: false };
}

/** @type {(state: EditorState, diagnostic: Diagnostic) => number} The file may have been edited since. */
function positionOf(state, { line, column }) {
  const { from, to } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
  return Math.min(from + Math.max(0, column - 1), to);
}

export class Editor {
  /** @type {Tab[]} */
  #tabs = [];
  #shown = makeTab({ name: "", text: "" });
  #view;
  #onEdit;

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#view = new EditorView({
      parent: byId("editor"),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        this.#shown.state = view.state;
        if (!transactions.some((it) => it.docChanged)) return;
        this.#followClassName();
        onEdit();
      },
    });
    onClick("add-file", () => this.#addFile());
    onClick("remove-file", () => this.#removeFile());
  }

  /** @type {(files: SourceFile[], fixedFiles: SourceFile[]) => void} */
  open(files, fixedFiles) {
    this.#tabs = [...files.map((file) => makeTab(file)), ...fixedFiles.map((file) => makeTab(file, true))];
    this.#show(this.#tabs[0]);
  }

  /** @returns {SourceFile[]} */
  files() {
    return this.#editable().map((tab) => ({ name: tab.name, text: tab.state.doc.toString() }));
  }

  /** @param {Diagnostic[]} diagnostics They replace the earlier ones. */
  mark(diagnostics) {
    for (const tab of this.#tabs) {
      const own = diagnostics.filter((it) => it.file === tab.name && it.line > 0);
      const ranges = own.map((it) => {
        const from = positionOf(tab.state, it);
        const to = Math.max(from, tab.state.wordAt(from)?.to ?? from);
        return { from, to, severity: it.severity, message: it.message };
      });
      const change = setDiagnostics(tab.state, ranges);
      if (tab === this.#shown) this.#view.dispatch(change);
      else tab.state = tab.state.update(change).state;
      tab.isFaulty = own.some((it) => it.severity === "error");
    }
    this.#drawTabs();
  }

  /** @param {Diagnostic} diagnostic */
  goTo(diagnostic) {
    const tab = this.#tabs.find((it) => it.name === diagnostic.file);
    if (!tab) return;
    this.#show(tab);
    this.#view.dispatch({ selection: { anchor: positionOf(tab.state, diagnostic) }, scrollIntoView: true });
    this.#view.focus();
  }

  translate() {
    const phrases = EditorState.phrases.of(language() === "zh" ? CHINESE_PHRASES : {});
    const label = EditorView.contentAttributes.of({ "aria-label": word("source") });
    this.#view.dispatch({ effects: wording.reconfigure([phrases, label]) });
    this.#drawTabs();
  }

  #editable() {
    return this.#tabs.filter((tab) => !tab.state.readOnly);
  }

  /** @param {string} name */
  #isTaken(name) {
    return this.#editable().some((tab) => tab.name === name);
  }

  /** @param {Tab} tab */
  #show(tab) {
    this.#shown = tab;
    this.#view.setState(tab.state);
    this.#view.dispatch({ scrollIntoView: this.#view.hasFocus || tab.state.selection.main.head > 0 });
    this.translate();
  }

  #followClassName() {
    const className = publicClassOf(this.#shown.state);
    const name = `${className}.java`;
    if (!className || !isFileName(name) || this.#isTaken(name)) return;
    this.#shown.name = name;
    this.#drawTabs();
  }

  #addFile() {
    let name = "Other";
    for (let number = 2; this.#isTaken(`${name}.java`); number++) name = `Other${number}`;
    const start = "public class ";
    const tab = makeTab({ name: `${name}.java`, text: `${start}${name} {\n}\n` });
    this.#tabs.splice(this.#editable().length, 0, tab);
    this.#show(tab);
    // Typing now names the class, and with it the file.
    this.#view.dispatch({ selection: { anchor: start.length, head: start.length + name.length } });
    this.#view.focus();
    this.#onEdit();
  }

  #removeFile() {
    if (!confirm(word("confirmRemoveFile", this.#shown.name))) return;
    this.#tabs = this.#tabs.filter((tab) => tab !== this.#shown);
    this.#show(this.#tabs[0]);
    this.#onEdit();
  }

  #drawTabs() {
    const buttons = this.#tabs.map((tab) => {
      const button = make("button", tab.isFaulty ? "faulty" : "", tab.name);
      button.ariaPressed = String(tab === this.#shown);
      button.addEventListener("click", () => {
        this.#show(tab);
        byId("files").querySelectorAll("button")[this.#tabs.indexOf(tab)].focus();
      });
      return button;
    });
    byId("files").replaceChildren(...buttons);
    byId("fixed-file").hidden = !this.#shown.state.readOnly;
    byId("add-file").hidden = this.#editable().length >= MAX_FILES;
    byId("remove-file").hidden = this.#editable().length === 1 || this.#shown.state.readOnly;
  }
}
