// Carries one notebook's cells to its kernel, and keeps what the kernel says of them.

/**
 * @typedef {import("@jupyterlab/notebook").NotebookPanel} NotebookPanel
 * @typedef {import("@jupyterlab/services").Kernel.IComm} Comm
 * @typedef {import("@jupyterlab/services").Kernel.IKernelConnection} Kernel
 * @typedef {{line: number, passed: boolean, isOld: boolean}} Mark
 * @typedef {{rows: Record<number, {state: string, reason: string}>, note: string}} TableState
 * @typedef {{line: number, state: string, sign: string, text: string, isOld: boolean}} CoverageMark
 * @typedef {{
 *   number: number, marks: Mark[], coverage?: CoverageMark[], table?: TableState, outputs?: Record<string, string>[]
 * }} CellView
 * @typedef {{text: string, state: string}} Count
 */

const SEND_DELAY_MILLIS = 40;
// An idle kernel answers sooner than this, so tables do not flicker as the user types.
const PATIENCE_MILLIS = 250;

export class Connection {
  /** @type {Map<string, CellView>} The cells that the kernel has run, by their ids. */
  views = new Map();
  /** @type {Count | null} */
  count = null;
  /** Whether the kernel is too busy to say what holds for the notebook as it now is. */
  isBehind = false;

  #panel;
  #onChange;
  /** @type {Kernel | null} The notebook's kernel, once it has said that it is Litmus. */
  #kernel = null;
  /** @type {Comm | null} */
  #comm = null;
  /** Whether the kernel serves another page. This one takes it back when the user edits or runs a cell. */
  #isReplaced = false;
  /** @type {WeakMap<object, string>} */
  #sentCells = new WeakMap();
  #sentOrder = "";
  #version = 0;
  #sendTimer = 0;
  #patienceTimer = 0;
  /** @type {(cellId: string) => void} */
  #onNextToRun = () => {};

  /**
   * @param {NotebookPanel} panel
   * @param {(changed: Record<string, CellView>) => void} onChange
   */
  constructor(panel, onChange) {
    this.#panel = panel;
    this.#onChange = onChange;
    const session = panel.sessionContext;
    session.kernelChanged.connect(() => void this.#findKernel());
    session.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "terminating", "dead"].includes(status)) {
        this.#drop();
      } else if (status === "idle" && !this.#comm && !this.#isReplaced) {
        this.#open();
      }
    });
    // Messages may have been lost while the network was down.
    session.connectionStatusChanged.connect((_, status) => status !== "connected" && this.#drop());
    panel.context.model.contentChanged.connect(() => {
      this.#sendTimer ||= setTimeout(() => this.#sendChanges(), SEND_DELAY_MILLIS);
    });
    panel.disposed.connect(() => this.#comm?.isDisposed === false && this.#comm.close());
    void this.#findKernel();
  }

  get isLitmus() {
    return this.#kernel !== null;
  }

  /** The kernel must have the notebook as it is before it runs one of its cells. */
  beforeRun() {
    if (this.#comm) {
      this.#sendChanges();
    } else {
      this.#open();
    }
  }

  /**
   * Asks for the next cell that a refresh should run, which is "" when there is none.
   *
   * @param {string[]} refreshed the cells that it has run so far
   * @returns {Promise<string>}
   */
  nextToRefresh(refreshed) {
    this.beforeRun();
    this.#onNextToRun("");
    return new Promise((resolve) => {
      this.#onNextToRun = resolve;
      if (!this.#comm?.send({ ...this.#takeChanges(), version: this.#version, refreshed })) {
        resolve("");
      }
    });
  }

  async #findKernel() {
    const kernel = this.#panel.sessionContext.session?.kernel;
    this.#kernel = null;
    this.#drop();
    const isLitmus = (await kernel?.info)?.implementation === "litmus";
    await this.#panel.context.ready;
    if (isLitmus && kernel?.handleComms && kernel === this.#panel.sessionContext.session?.kernel) {
      this.#kernel = kernel;
      this.#open();
    }
  }

  #open() {
    if (!this.#kernel || this.#kernel.isDisposed || this.#kernel.status === "dead") {
      return;
    }
    this.#drop();
    this.#sentCells = new WeakMap();
    this.#sentOrder = "";
    const comm = (this.#comm = this.#kernel.createComm("litmus"));
    comm.onMsg = (message) => void (comm === this.#comm && this.#receive(message.content.data));
    comm.onClose = (message) => {
      if (comm === this.#comm) {
        this.#drop();
        this.#isReplaced = message.content.data.isReplaced === true;
      }
    };
    comm.open({ ...this.#takeChanges(), version: this.#nextVersion() });
  }

  #drop() {
    this.#comm = null;
    this.#isReplaced = false;
    this.views.clear();
    this.count = null;
    this.#onNextToRun("");
    this.#catchUp();
    this.#onChange({});
  }

  #sendChanges() {
    clearTimeout(this.#sendTimer);
    this.#sendTimer = 0;
    const changes = this.#kernel && !this.#panel.isDisposed ? this.#takeChanges() : null;
    if (changes && (changes.order || Object.keys(changes.cells).length > 0)) {
      if (this.#comm && !this.#comm.isDisposed) {
        this.#comm.send({ ...changes, version: this.#nextVersion() });
      } else {
        this.#open();
      }
    }
  }

  /** The code cells that are new or changed since the last call, and their order if that has changed. */
  #takeChanges() {
    /** @type {Record<string, {source: string, tags: string[], isNew: boolean}>} */
    const cells = {};
    const models = [...this.#panel.context.model.cells].filter((model) => model.type === "code");
    for (const model of models) {
      const cell = {
        source: model.sharedModel.getSource(),
        tags: [model.getMetadata("tags") ?? []].flat().map(String),
      };
      const state = JSON.stringify(cell);
      if (this.#sentCells.get(model) !== state) {
        cells[model.id] = { ...cell, isNew: !this.#sentCells.has(model) };
        this.#sentCells.set(model, state);
      }
    }
    const order = models.map((model) => model.id);
    const isReordered = this.#sentOrder !== order.join();
    this.#sentOrder = order.join();
    return { cells, order: isReordered ? order : null };
  }

  /** @param {any} message */
  #receive(message) {
    if ("run" in message) {
      this.#onNextToRun(message.run);
    } else if (message.isBehind) {
      this.#fallBehind();
    } else {
      /** @type {Record<string, CellView>} */
      const changed = message.cells;
      message.gone.forEach((/** @type {string} */ id) => this.views.delete(id));
      Object.entries(changed).forEach(([id, view]) => this.views.set(id, view));
      this.count = message.count;
      if (message.version === this.#version) {
        this.#catchUp();
      }
      this.#onChange(changed);
    }
  }

  #nextVersion() {
    this.#fallBehind();
    return ++this.#version;
  }

  #fallBehind() {
    this.#patienceTimer ||= setTimeout(() => {
      this.isBehind = true;
      this.#onChange({});
    }, PATIENCE_MILLIS);
  }

  #catchUp() {
    clearTimeout(this.#patienceTimer);
    this.#patienceTimer = 0;
    this.isBehind = false;
  }
}
