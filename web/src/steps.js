// The numbered list of a plan's steps. The current one is kept in its top row, so that the most steps to come are in
// view, and several can be made on one visit to the game.

import { create } from "./dom.js";

/** The list stays still for so long after a touch, so that a second one lands on the step that it was aimed at. */
const REST_AFTER_TOUCH_MS = 900;

export class StepList {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #current = 0;
  /** It is set while the list rests. @type {ReturnType<typeof setTimeout> | undefined} */
  #rest;
  #element;
  #onTouch;

  /**
   * @param {HTMLElement} element
   * @param {(step: number) => void} onTouch
   */
  constructor(element, onTouch) {
    this.#element = element;
    this.#onTouch = onTouch;
    // Its rows wrap anew when the phone is turned.
    new ResizeObserver(() => this.#scroll()).observe(element);
  }

  /**
   * @param {string[]} steps
   * @returns {void}
   */
  fill(steps) {
    this.#buttons = steps.map((words, step) => {
      const ordinal = create("span", { className: "ordinal" }, `${step + 1}.`);
      return create("button", { type: "button", onclick: () => this.#touch(step) }, ordinal, ` ${words}`);
    });
    this.#element.replaceChildren(...this.#buttons.map((button) => create("li", {}, button)));
  }

  /**
   * @param {number} made How many steps have been made.
   * @returns {void}
   */
  show(made) {
    this.#current = Math.min(made, this.#buttons.length - 1);
    this.#buttons.forEach((button, step) => {
      button.classList.toggle("is-made", step < made);
      button.setAttribute("aria-current", step === made ? "step" : "false");
      button.tabIndex = step === this.#current ? 0 : -1;
    });
    this.#scroll();
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  #touch(step) {
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => {
      this.#rest = undefined;
      this.#scroll();
    }, REST_AFTER_TOUCH_MS);
    this.#onTouch(step);
  }

  /** @returns {void} */
  #scroll() {
    if (this.#rest === undefined) this.#element.scrollTo(0, this.#buttons[this.#current]?.offsetTop ?? 0);
  }
}
