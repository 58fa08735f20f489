// What the editor knows of Java, and how it behaves.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { countColumn } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @import { EditorState } from "@codemirror/state" */

export const JAVA_EDITING = [
  java(),
  syntaxHighlighting(classHighlighter),
  lineNumbers(),
  EditorView.lineWrapping,
  EditorView.decorations.of(hangingIndents),
  highlightActiveLine(),
  highlightSpecialChars(),
  history(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
];

/** @param {EditorView} view Tells the style sheet how deep each line is indented, so that it can wrap below itself. */
function hangingIndents({ state, viewport }) {
  const marks = [];
  const last = state.doc.lineAt(viewport.to).number;
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = state.doc.line(number);
    const columns = countColumn(text, state.tabSize, text.search(/\S|$/));
    marks.push(Decoration.line({ attributes: { style: `--indent: ${columns}ch` } }).range(from));
  }
  return Decoration.set(marks);
}

/** @param {EditorState} state The name of its public class, after which a file is named (JLS 7.6). */
export function publicClassOf(state) {
  for (let node = syntaxTree(state).topNode.firstChild; node; node = node.nextSibling) {
    const isPublic = node.getChild("Modifiers")?.getChild("public");
    const name = node.getChild("Definition");
    if (!isPublic || !name) continue;
    // The grammar has no records, and reads one as a method whose result is a `record`.
    const type = node.getChild("TypeName");
    const isRecord = type && state.sliceDoc(type.from, type.to) === "record";
    if (node.name !== "MethodDeclaration" || isRecord) return state.sliceDoc(name.from, name.to);
  }
  return undefined;
}
