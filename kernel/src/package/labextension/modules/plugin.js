// The plugin: a page for each notebook, the count of its tests, and the command that refreshes them.

import { ICommandPalette, INotebookTracker, IStatusBar, NotebookActions, Widget } from "./libraries.js";
import { NotebookPage } from "./page.js";

/** @typedef {import("@jupyterlab/notebook").NotebookPanel} NotebookPanel */

const REFRESH = "litmus:refresh-stale-tests";
const REFRESH_LABEL = "Refresh stale tests";

/**
 * @param {import("@jupyterlab/application").JupyterFrontEnd} app
 * @param {import("@jupyterlab/notebook").INotebookTracker} notebooks
 * @param {import("@jupyterlab/statusbar").IStatusBar | null} statusBar
 * @param {import("@jupyterlab/apputils").ICommandPalette | null} palette
 */
function activate(app, notebooks, statusBar, palette) {
  for (const sheet of ["style.css", "steps.css"]) {
    const href = new URL(sheet, import.meta.url).href;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  }

  /** @type {WeakMap<object, NotebookPage>} By the notebook's widget. */
  const pages = new WeakMap();
  const currentPage = () => (notebooks.currentWidget ? pages.get(notebooks.currentWidget.content) : undefined);

  const button = Object.assign(document.createElement("button"), { className: "litmus-count", title: REFRESH_LABEL });
  button.addEventListener("click", () => void app.commands.execute(REFRESH));
  const counter = new Widget({ node: button });
  const showCount = () => {
    const connection = currentPage()?.connection;
    const count = app.shell.currentWidget === notebooks.currentWidget ? connection?.count : null;
    button.textContent = count?.text ? `Tests: ${count.text}` : "";
    button.dataset.litmusState = connection?.isBehind ? "old" : count?.state;
  };
  statusBar?.registerStatusItem("litmus:count", { item: counter, align: "left", rank: 2 });

  const add = (/** @type {NotebookPanel} */ panel) => {
    pages.set(panel.content, new NotebookPage(panel, showCount));
    // Notebook 7 has no status bar, and one notebook to a page.
    if (!statusBar) {
      panel.toolbar.insertBefore("kernelName", "litmus-count", counter);
    }
  };
  notebooks.forEach(add);
  notebooks.widgetAdded.connect((_, panel) => add(panel));
  notebooks.currentChanged.connect(showCount);
  app.shell.currentChanged?.connect(showCount);
  NotebookActions.executionScheduled.connect((_, { notebook }) => pages.get(notebook)?.connection.beforeRun());

  const isLitmus = () => currentPage()?.connection.isLitmus ?? false;
  app.commands.addCommand(REFRESH, {
    label: REFRESH_LABEL,
    caption: "Runs the cells and the tests that it takes to make old verdicts current",
    isEnabled: isLitmus,
    isVisible: isLitmus,
    execute: () => currentPage()?.refresh(),
  });
  palette?.addItem({ command: REFRESH, category: "Litmus" });
  app.contextMenu.addItem({ command: REFRESH, selector: ".jp-Notebook", rank: 0 });
}

export default {
  id: "litmus-jupyterlab:plugin",
  description: "Keeps the tables of a Litmus notebook true, and marks its checks.",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [IStatusBar, ICommandPalette],
  activate,
};
