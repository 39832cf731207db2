// Turns the folded steps of `%%trace --draw` into one picture with a slider. The saved output stays as it is.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {HTMLElement} outputArea */
export function addSliders(outputArea) {
  for (const folded of outputArea.querySelectorAll(".litmus-steps:not(.litmus-has-slider)")) {
    const code = folded.querySelector(".litmus-code");
    const steps = [...folded.querySelectorAll(".litmus-step")];
    if (code && steps.length) {
      folded.classList.add("litmus-has-slider");
      folded.prepend(stepper(/** @type {HTMLElement} */ (code), steps));
    }
  }
}

/**
 * @param {HTMLElement} code
 * @param {Element[]} steps
 */
function stepper(code, steps) {
  const slider = element("input", { type: "range", min: "1", max: `${steps.length}`, value: "1", ariaLabel: "Step" });
  // Otherwise the arrow keys would move between cells.
  slider.dataset.lmSuppressShortcuts = "true";
  const back = element("button", { type: "button" }, "‹ Back");
  const next = element("button", { type: "button" }, "Next ›");
  const status = element("span", { className: "litmus-step-status", role: "status" });
  const printed = element("pre", { className: "litmus-step-output" });
  const stage = element("div", { className: "litmus-stage" });
  // So that nothing on the page moves from step to step.
  const images = steps.flatMap((step) => [...step.querySelectorAll("img")]);
  stage.style.minHeight = `${Math.max(...images.map((image) => Number(image.getAttribute("height"))))}px`;
  stage.style.flexBasis = `${images[0]?.getAttribute("width")}px`;
  const textOf = (/** @type {Element} */ step, /** @type {string} */ kind) =>
    step.querySelector(`.litmus-${kind}`)?.textContent ?? "";
  printed.hidden = !steps.some((step) => textOf(step, "printed"));

  const show = () => {
    const number = slider.valueAsNumber;
    const step = steps[number - 1];
    const note = textOf(step, "step-note");
    status.textContent = `Step ${number} of ${steps.length}${note && ": " + note}`;
    back.disabled = number === 1;
    next.disabled = number === steps.length;
    stage.replaceChildren(step.querySelector(".litmus-picture")?.cloneNode(true) ?? "");
    printed.textContent = steps
      .slice(0, number)
      .map((each) => textOf(each, "printed"))
      .join("");
    printed.scrollTop = printed.scrollHeight;
    markLines(code, step);
  };
  slider.addEventListener("input", show);
  for (const button of [back, next]) {
    // The notebook keeps the focus, and with it its keys.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      slider.stepUp(button === next ? 1 : -1);
      show();
    });
  }
  show();

  const legend = element(
    "div",
    { className: "litmus-legend" },
    element("span", { className: "litmus-line-now" }, "runs next"),
    element("span", { className: "litmus-line-before" }, "has just run"),
  );
  return element(
    "div",
    { className: "litmus-stepper" },
    element("div", { className: "litmus-step-controls" }, back, slider, next, status),
    element("div", { className: "litmus-step-panes" }, element("div", {}, code, legend, printed), stage),
  );
}

/**
 * @param {HTMLElement} code
 * @param {Element} step
 */
function markLines(code, step) {
  const lines = /** @type {NodeListOf<HTMLElement>} */ (code.querySelectorAll(".litmus-code-line"));
  lines.forEach((line, index) => {
    const isNow = step.classList.contains(`litmus-now-${index}`);
    line.classList.toggle("litmus-line-now", isNow);
    line.classList.toggle("litmus-line-before", !isNow && step.classList.contains(`litmus-before-${index}`));
    const top = line.offsetTop - code.scrollTop;
    if (isNow && (top < 0 || top + line.offsetHeight > code.clientHeight)) {
      // Not scrollIntoView, which would move the notebook too.
      code.scrollTop = line.offsetTop - code.clientHeight / 2;
    }
  });
}
