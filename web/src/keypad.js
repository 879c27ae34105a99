// The editor's keys on the screen: one for each thing that a tile can show.

/** @import { Entry, Puzzle } from "./types" */
import { nameOf, signOf } from "./board.js";
import { create, setVariables } from "./dom.js";

/** Keys are then 44 pixels wide on a small phone. Where even fewer fit, the style wraps them sooner. */
const MOST_KEYS_IN_A_ROW = 8;

export class Keypad {
  /** @type {Puzzle | null} */
  #puzzle = null;
  #showsArrows = true;
  #element;
  #onPress;

  /**
   * @param {HTMLElement} element
   * @param {(value: number) => void} onPress
   */
  constructor(element, onPress) {
    this.#element = element;
    this.#onPress = onPress;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Entry} entry
   * @returns {void}
   */
  draw(puzzle, { draft, showsArrows }) {
    if (puzzle !== this.#puzzle || showsArrows !== this.#showsArrows) this.#layOut(puzzle, showsArrows);
    const isComplete = puzzle.faces.every(({ value }) => draft.board.includes(value));
    puzzle.faces.forEach(({ value }, key) => {
      const isUsed = puzzle.isNumbered && !isComplete && draft.board.includes(value);
      this.#element.children[key].classList.toggle("is-used", isUsed);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {boolean} showsArrows
   * @returns {void}
   */
  #layOut(puzzle, showsArrows) {
    this.#puzzle = puzzle;
    this.#showsArrows = showsArrows;
    const keys = puzzle.faces.map((face) => {
      const onclick = () => this.#onPress(face.value);
      const key = create("button", { type: "button", onclick }, signOf(face, showsArrows) || "gap");
      key.setAttribute("aria-label", nameOf(face, showsArrows));
      return key;
    });
    const rows = Math.ceil(keys.length / MOST_KEYS_IN_A_ROW);
    setVariables(this.#element, { columns: Math.ceil(keys.length / rows) });
    this.#element.classList.toggle("is-one-row", !puzzle.isNumbered);
    this.#element.replaceChildren(...keys);
  }
}
