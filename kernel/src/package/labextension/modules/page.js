// One open notebook: paints what its connection knows on each of its cells.

import { Connection } from "./connection.js";
import { showCoverage, showMarks } from "./gutter.js";
import { NotebookActions } from "./libraries.js";
import { linkPlaces } from "./links.js";
import { addSliders } from "./steps.js";
import { markOldResults, replaceResults } from "./tables.js";

/**
 * @typedef {import("@jupyterlab/cells").CodeCell} CodeCell
 * @typedef {import("@jupyterlab/notebook").NotebookPanel} NotebookPanel
 * @typedef {import("./connection.js").CellView} CellView
 */

const NOT_RUN = "Old: this cell has not been run in the kernel's present session.";
const BEHIND = "Old: the notebook has changed, and the kernel is busy.";

export class NotebookPage {
  #panel;
  /** @type {WeakSet<CodeCell>} */
  #watched = new WeakSet();

  /**
   * @param {NotebookPanel} panel
   * @param {() => void} onCountChange
   */
  constructor(panel, onCountChange) {
    this.#panel = panel;
    this.connection = new Connection(panel, (changed) => {
      this.#replaceResults(changed);
      // Once for many changes, and not before this constructor has ended.
      queueMicrotask(() => {
        this.#paintAll();
        onCountChange();
      });
    });
    panel.content.modelContentChanged.connect(() => this.#paintNew());
  }

  /** Runs, one by one, the cells that the kernel names, until no verdict is old that running can mend. */
  async refresh() {
    /** @type {string[]} */
    const refreshed = [];
    for (let id; (id = await this.connection.nextToRefresh(refreshed)); refreshed.push(id)) {
      const cells = this.#codeCells().filter((cell) => cell.model.id === id);
      await NotebookActions.runCells(this.#panel.content, cells, this.#panel.sessionContext);
    }
  }

  #codeCells() {
    const cells = this.#panel.isDisposed ? [] : this.#panel.content.widgets;
    return /** @type {CodeCell[]} */ (cells.filter((cell) => cell.model?.type === "code"));
  }

  /** @param {Record<string, CellView>} changed */
  #replaceResults(changed) {
    for (const { model } of this.#codeCells()) {
      const outputs = changed[model.id]?.outputs;
      if (outputs) {
        replaceResults(model, outputs);
      }
    }
  }

  #paintAll() {
    this.#paintNew();
    this.#codeCells().forEach((cell) => this.#paint(cell));
  }

  #paintNew() {
    for (const cell of this.#codeCells().filter((each) => !this.#watched.has(each))) {
      this.#watched.add(cell);
      const repaint = () => {
        addSliders(cell.outputArea.node);
        this.#paint(cell);
        if (this.connection.isLitmus || cell.outputArea.node.querySelector(".litmus")) {
          linkPlaces(
            cell.outputArea.node,
            (number, line) => void this.#jump(this.#numbered(number) ?? (number ? null : cell), line),
          );
        }
        observer.takeRecords();
      };
      const observer = new MutationObserver(repaint);
      observer.observe(cell.outputArea.node, { childList: true, subtree: true });
      cell.disposed.connect(() => observer.disconnect());
      // A cell that is out of view has no editor yet.
      void cell.ready.then(() => cell.isDisposed || repaint());
      repaint();
    }
  }

  /** @param {CodeCell} cell */
  #paint(cell) {
    const { views, isBehind } = this.connection;
    const view = views.get(cell.model.id);
    markOldResults(cell.outputArea.node, !view?.table ? NOT_RUN : isBehind ? BEHIND : view.table);
    if (cell.editor) {
      showMarks(/** @type {any} */ (cell.editor), isBehind ? [] : (view?.marks ?? []));
      showCoverage(/** @type {any} */ (cell.editor), isBehind ? [] : (view?.coverage ?? []));
    }
  }

  /**
   * After a restart two cells can show one number, and then the kernel's is meant.
   *
   * @param {number | null} number
   */
  #numbered(number) {
    const cells = number ? this.#codeCells() : [];
    return (
      cells.find((cell) => this.connection.views.get(cell.model.id)?.number === number) ??
      cells.find((cell) => cell.model.executionCount === number)
    );
  }

  /**
   * @param {CodeCell | null} cell
   * @param {number} line
   */
  async #jump(cell, line) {
    if (cell) {
      const notebook = this.#panel.content;
      notebook.deselectAll();
      notebook.activeCellIndex = notebook.widgets.indexOf(cell);
      cell.inputHidden = false;
      await notebook.scrollToItem(notebook.activeCellIndex);
      await cell.ready;
      notebook.mode = "edit";
      const place = { line: Math.min(line, cell.editor?.lineCount ?? 1) - 1, column: 0 };
      cell.editor?.focus();
      cell.editor?.setCursorPosition(place);
      cell.editor?.revealPosition(place);
    }
  }
}
