// What the Rust side sends and takes, as src/web defines it, and what the page stores.

export interface Face {
  value: number;
  digits: string;
  name: string;
  degrees: number | null;
}

export interface PuzzleName {
  game: string;
  difficulty: string;
}

export interface Puzzle extends PuzzleName {
  gameName: string;
  difficultyName: string;
  isNumbered: boolean;
  width: number;
  height: number;
  tiles: { x: number; y: number; place: string }[];
  faces: Face[];
}

export interface Move {
  from: number;
  to: number;
}

export interface Place extends PuzzleName {
  board: number[];
  moves: Move[];
  ticked: number[];
  step: number;
}

export interface View {
  board: number[];
  total: string;
  isFewest: boolean;
  made: number;
  progress: string;
  taps: number[];
  steps: string[];
}

export interface Draft extends PuzzleName {
  board: (number | null)[];
}

export interface Problem {
  text: string;
  suspects: number[];
}

export type Verdict = { place: Place } | { problem: Problem };

export interface Explanation {
  reason: string;
  nextStep: string;
}

export type Answer =
  | { place: Place; showsArrows: boolean; assumptions: string[] }
  | { refusal: Explanation; drafts: Draft[]; showsArrows: boolean; mayInsist: boolean };

export interface Greys {
  width: number;
  greys: Uint8Array;
}

/** What the worker does for the page. */
export interface Tasks {
  puzzles(): Puzzle[];
  solve(draft: Draft): Verdict;
  view(place: Place): View;
  /** It goes on after the answer, until the next question. */
  rehearse(files: Uint8Array<ArrayBuffer>[]): void;
  beginPicture(width: number, height: number): void;
  addRows(rows: number, rgba: ArrayBuffer): void;
  readPicture(gearOnLeft: boolean): { answer: Answer; closeUp: Greys };
}

export interface Appearance {
  showsArrows: boolean;
  /** The board in the player's picture, as a data URL. */
  picture: string | null;
}

export interface Following extends Appearance {
  place: Place;
  assumptions: string[];
}

export interface Editing extends Appearance {
  draft: Draft;
  chosen: number;
  changes: number;
}

/** Format 1 of what the page stores. */
export interface Saved {
  following: Following | null;
  editing: Editing | null;
}
