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

/** A plan's board and moves, and the player's place in them. */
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

export interface Flaw {
  text: string;
  suspects: number[];
  isError: boolean;
}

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
  check(draft: Draft): Flaw | null;
  solve(draft: Draft): { place: Place; assumptions: string[] } | null;
  view(place: Place): View | null;
  /** Warms up. That goes on after the answer, until the next question. */
  warmUp(files: Uint8Array<ArrayBuffer>[]): void;
  beginPicture(width: number, height: number): void;
  addRows(rows: number, rgba: ArrayBuffer): void;
  readPicture(gearOnLeft: boolean): { answer: Answer; closeUp: Greys };
}

export interface Appearance {
  showsArrows: boolean;
  /** The board in the player's picture, as a data URL. */
  picture: string | null;
}

/** A solved board, and how far the player has come with its moves. */
export interface Plan extends Appearance {
  id: string;
  place: Place;
  assumptions: string[];
  isExample: boolean;
}

/** A board in the editor. */
export interface Entry extends Appearance {
  id: string;
  draft: Draft;
  isExample: boolean;
  /** The tile that the next key fills in. */
  chosen: number | null;
  /** Whether it holds tiles that no plan or other entry has. */
  hasWork: boolean;
  /** The plan on which the player pressed Edit. */
  planId: string | null;
  /** The entry that it was converted from when the puzzle was changed, until a tile changes. */
  sourceId: string | null;
}

export type SavedBoard = Plan | Entry;

/** It brings back a board or, with `progress`, the place that the player had in a plan. */
export interface UndoStep {
  id: string;
  progress?: Pick<Place, "step" | "ticked">;
}

/** Format 2 of what the page stores. */
export interface Saved {
  /** The one that was last opened or changed comes first. */
  boards: SavedBoard[];
  /** The board that the player was last looking at, or null for the start screen. */
  openId: string | null;
  /** What Undo does, the next step first. */
  undo: UndoStep[];
  /** Whether an empty editor shows arrows or numbers. */
  showsArrows: boolean;
}

/** A picture that gave no plan, or another thing that went wrong. */
export interface Refusal extends Explanation, Partial<Appearance> {
  drafts?: Draft[];
  mayInsist?: boolean;
}

/** What the page shows. A refusal's id is that of its picture, if it has one. */
export type Route =
  | { screen: "welcome" | "reading"; id?: undefined }
  | { screen: "refusal"; id: string; refusal: Refusal }
  | { screen: "board"; id: string };
