// Draws a board as buttons, for following a plan and for entering one.

/** @import { Appearance, Face, Move, Puzzle, PuzzleName } from "./types" */
import { create, drawing, setVariables } from "./dom.js";

/**
 * @typedef {object} TileState
 * @property {number | null} value
 * @property {string} classes
 * @property {string} [typed] What stands on it in place of its own sign, while a number is being typed.
 * @property {string} [mark] What stands on it besides its own sign.
 * @property {string} [said] What a screen reader says of that.
 * @property {boolean} [isPressed]
 * @property {boolean} [isInert]
 * @property {boolean} [skipsTab] Whether the Tab key passes over it, although it can be touched.
 */

/**
 * @param {Puzzle[]} puzzles
 * @param {PuzzleName} name
 * @returns {Puzzle | undefined}
 */
export function findPuzzle(puzzles, { game, difficulty }) {
  return puzzles.find((puzzle) => puzzle.game === game && puzzle.difficulty === difficulty);
}

/**
 * @param {Puzzle[]} puzzles
 * @param {PuzzleName} name
 * @returns {string} Such as "Torus, Hard".
 */
export function titleOf(puzzles, name) {
  const puzzle = findPuzzle(puzzles, name);
  return puzzle ? `${puzzle.gameName}, ${puzzle.difficultyName}` : "A board";
}

/**
 * @param {Face} face
 * @param {boolean} showsArrows
 * @returns {string}
 */
export function nameOf(face, showsArrows) {
  return showsArrows ? face.name : face.digits || face.name;
}

/**
 * @param {Face} face
 * @param {boolean} showsArrows
 * @returns {SVGSVGElement | string}
 */
export function signOf(face, showsArrows) {
  if (!showsArrows || face.degrees === null) return face.digits;
  const chevron = drawing("chevron", "0 0 24 24", { arms: "M3 15.5 12 8l9 7.5" });
  chevron.style.rotate = `${face.degrees}deg`;
  return chevron;
}

export class Board {
  /** @type {Puzzle | null} */
  #puzzle = null;
  /** @type {HTMLButtonElement[]} */
  #tiles = [];
  #element;
  #pictureButton;
  #onTouch;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} pictureButton It lays the player's own picture under the tiles.
   * @param {(tile: number) => void} onTouch
   */
  constructor(element, pictureButton, onTouch) {
    this.#element = element;
    this.#pictureButton = pictureButton;
    this.#onTouch = onTouch;
    pictureButton.addEventListener("click", () => this.showPicture(!element.classList.contains("shows-picture")));
  }

  /**
   * @param {boolean} isShown
   * @returns {void}
   */
  showPicture(isShown) {
    this.#element.classList.toggle("shows-picture", isShown);
    this.#pictureButton.setAttribute("aria-pressed", String(isShown));
  }

  /**
   * @param {number | null} tile With none, the board as a whole takes the focus.
   * @returns {void}
   */
  focus(tile) {
    (tile === null ? this.#element : this.#tiles[tile])?.focus({ preventScroll: true });
  }

  /**
   * @param {(tile: number) => void} listener
   * @returns {void}
   */
  onFocus(listener) {
    this.#element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLButtonElement) listener(this.#tiles.indexOf(target));
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Appearance} appearance
   * @param {(tile: number) => TileState} stateOf
   * @returns {void}
   */
  draw(puzzle, { showsArrows, picture }, stateOf) {
    // The buttons are kept, and the keyboard's focus with them.
    if (puzzle !== this.#puzzle) this.#layOut(puzzle);
    this.#element.querySelector(".drag")?.remove();
    this.#pictureButton.hidden = !picture;
    if (picture) setVariables(this.#element, { picture: `url("${picture}")` });
    else this.showPicture(false);

    this.#tiles.forEach((button, tile) => {
      const { value, classes, typed, mark, said, isPressed, isInert, skipsTab } = stateOf(tile);
      const face = puzzle.faces.find((face) => face.value === value);
      button.className = `tile ${classes} ${face?.digits === "" ? "is-gap" : ""}`;
      const sign = typed ?? (face ? signOf(face, showsArrows) : "?");
      button.replaceChildren(create("span", { className: "face" }, sign));
      if (mark) button.append(create("span", { className: "mark" }, mark));
      const words = [`${puzzle.tiles[tile].place}: ${face ? nameOf(face, showsArrows) : "empty"}`, said];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
      button.setAttribute("aria-disabled", String(Boolean(isInert)));
      if (isPressed === undefined) button.removeAttribute("aria-pressed");
      else button.setAttribute("aria-pressed", String(isPressed));
      button.tabIndex = isInert || skipsTab ? -1 : 0;
    });
  }

  /**
   * Draws the arrow of a drag, which lasts until the board is drawn again.
   * @param {Puzzle} puzzle
   * @param {Move} move
   * @returns {void}
   */
  drawDrag({ tiles }, { from, to }) {
    const [right, down] = [tiles[to].x - tiles[from].x, tiles[to].y - tiles[from].y];
    const length = Math.hypot(right, down);
    const outline = `M0 .15H${length}m-.17-.12.17.12-.17.12`;
    const arrow = drawing("drag", `0 0 ${length} .3`, { edge: outline, core: outline });
    setVariables(arrow, { x: tiles[from].x, y: tiles[from].y, length, turn: `${Math.atan2(down, right)}rad` });
    this.#element.append(arrow);
  }

  /**
   * @param {Puzzle} puzzle
   * @returns {void}
   */
  #layOut(puzzle) {
    this.#puzzle = puzzle;
    this.#tiles = puzzle.tiles.map(({ x, y }, tile) => {
      const button = create("button", { type: "button", onclick: () => this.#onTouch(tile) });
      setVariables(button, { x, y });
      return button;
    });
    setVariables(this.#element, { across: puzzle.width, down: puzzle.height });
    this.#element.classList.toggle("is-numbered", puzzle.isNumbered);
    this.#element.replaceChildren(...this.#tiles);
  }
}
