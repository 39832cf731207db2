// Paints a cell's tables. New results go into the notebook. That a result is old is only shown, and never saved.

/**
 * @typedef {import("@jupyterlab/cells").ICodeCellModel} CodeCellModel
 * @typedef {import("./connection.js").TableState} TableState
 */

// Other kinds of output, such as progress and coverage, hold no verdicts. A table that an old version saved has no kind.
const RESULTS = '.litmus-table, .litmus-points, .litmus:not([class*="litmus-"])';
const RESULTS_HTML = /^<div class="litmus (?!litmus-(?!table|points))/;

/**
 * Puts these in the place of the table that the cell shows, and of the points above it.
 *
 * @param {CodeCellModel} model
 * @param {Record<string, string>[]} bundles
 */
export function replaceResults(model, bundles) {
  const outputs = Array.from({ length: model.outputs.length }, (_, index) => ({
    index,
    output: model.outputs.get(index),
  }));
  const htmlOf = (/** @type {(typeof outputs)[0]} */ { output }) => [output.data["text/html"] ?? ""].flat().join("");
  const shown = outputs.filter((each) => RESULTS_HTML.test(htmlOf(each)));
  // From the end, since the table comes last, and an output from the saved file may have had other headings.
  const replaced = shown.reverse().filter((each, place) => {
    const data = bundles.at(-1 - place) ?? { "text/plain": "" };
    const differs = data["text/html"] !== htmlOf(each);
    if (differs) {
      model.outputs.set(each.index, { output_type: "display_data", data, metadata: {} });
    }
    return differs;
  });
  const redLine = outputs.findLast(({ output }) => output.type === "error" && output.toJSON().ename === "TestsFailed");
  if (replaced.length > 0 && redLine) {
    model.sharedModel.updateOutputs(redLine.index, redLine.index + 1, []);
  }
}

/**
 * Dims the rows that are old, and says why above the table.
 *
 * @param {HTMLElement} outputArea
 * @param {TableState | string} state or why the whole table is old
 */
export function markOldResults(outputArea, state) {
  const frames = [...outputArea.querySelectorAll(RESULTS)];
  const table = frames.at(-1);
  if (!table) {
    return;
  }
  const { rows, note } = typeof state === "string" ? { rows: null, note: state } : state;
  table.querySelectorAll("tr").forEach((row) => setState(row, "", ""));
  table.querySelectorAll(".litmus-test").forEach((test, place) => {
    const doubt = rows?.[place];
    if (doubt) {
      setState(/** @type {Element} */ (test.closest("tr")), doubt.state, doubt.reason);
    }
  });
  const hasOldRows = Object.values(rows ?? {}).some((row) => row.state === "old");
  frames.forEach((frame) => setState(frame, rows === null ? "old" : hasOldRows ? "partly-old" : "", ""));
  showNote(table, note);
}

/**
 * @param {Element} element
 * @param {string} state
 * @param {string} reason
 */
function setState(element, state, reason) {
  // The row that folds many passes is old if any of them is.
  if (state === "ahead" && element.getAttribute("data-litmus-state") === "old") {
    return;
  }
  for (const [name, value] of Object.entries({ "data-litmus-state": state, title: reason })) {
    if (value) {
      element.setAttribute(name, value);
    } else {
      element.removeAttribute(name);
    }
  }
}

/**
 * @param {Element} table
 * @param {string} text
 */
function showNote(table, text) {
  const shown = table.querySelector(":scope > .litmus-note");
  if ((shown?.textContent ?? "") !== text) {
    shown?.remove();
    if (text) {
      table.prepend(Object.assign(document.createElement("div"), { className: "litmus-note", textContent: text }));
    }
  }
}
