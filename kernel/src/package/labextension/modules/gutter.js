// Marks the lines of checks, and those that tests cover, in a cell's editor.

import { GutterMarker, gutter } from "./libraries.js";

/**
 * @typedef {import("./connection.js").Mark} Mark
 * @typedef {import("./connection.js").CoverageMark} CoverageMark
 * @typedef {import("@jupyterlab/codemirror").CodeMirrorEditor} Editor
 * @typedef {{line: number, className: string, textContent: string, title: string}} Look
 */

class LineMarker extends GutterMarker {
  /** @param {Look} look */
  constructor(look) {
    super();
    this.look = look;
  }

  toDOM() {
    const { className, textContent, title } = this.look;
    return Object.assign(document.createElement("span"), { className, textContent, title });
  }
}

/**
 * An editor gets its gutter with its first mark, and keeps it so that the text does not shift.
 *
 * @param {string} gutterClass
 * @returns {(editor: Editor, looks: Look[]) => void}
 */
function painter(gutterClass) {
  /** @type {WeakMap<Editor, {key: string, byLine: Map<number, LineMarker>}>} */
  const shown = new WeakMap();
  return (editor, looks) => {
    const key = JSON.stringify(looks);
    const before = shown.get(editor);
    if (key === (before?.key ?? "[]")) {
      return;
    }
    shown.set(editor, { key, byLine: new Map(looks.map((look) => [look.line, new LineMarker(look)])) });
    if (before) {
      editor.editor.dispatch({});
      return;
    }
    editor.injectExtension(
      gutter({
        class: gutterClass,
        lineMarker: (view, line) => shown.get(editor)?.byLine.get(view.state.doc.lineAt(line.from).number) ?? null,
        lineMarkerChange: () => true,
      }),
    );
  };
}

const paintChecks = painter("litmus-gutter");
const paintCoverage = painter("litmus-coverage-gutter");

/**
 * @param {Editor} editor
 * @param {Mark[]} marks
 */
export function showMarks(editor, marks) {
  paintChecks(
    editor,
    marks.map(({ line, passed, isOld }) => ({
      line,
      className: `litmus-mark litmus-${passed ? "passed" : "failed"}${isOld ? " litmus-old" : ""}`,
      textContent: passed ? "✓" : "✗",
      title: (passed ? "Passed" : "Failed") + (isOld ? ", but that result is old" : ""),
    })),
  );
}

/**
 * @param {Editor} editor
 * @param {CoverageMark[]} marks
 */
export function showCoverage(editor, marks) {
  paintCoverage(
    editor,
    marks.map(({ line, state, sign, text, isOld }) => ({
      line,
      className: `litmus-cover litmus-${state}${isOld ? " litmus-old" : ""}`,
      textContent: sign,
      title: isOld ? `Old: ${text}` : text,
    })),
  );
}
