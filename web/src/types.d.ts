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

export interface Solved {
  place: Place;
  caution: string;
}

export interface Explanation {
  reason: string;
  nextStep: string;
}

export type Answer =
  | { place: Place; showsArrows: boolean; assumptions: string[] }
  | { refusal: Explanation; drafts: Draft[]; showsArrows: boolean; assumptions: string[]; mayInsist: boolean };

export interface Greys {
  width: number;
  greys: Uint8Array;
}

/** What the worker does for the page. */
export interface Tasks {
  puzzles(): Puzzle[];
  check(draft: Draft): Flaw | null;
  solve(draft: Draft): Solved | null;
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

/** Where a board came from. */
export interface Source extends Appearance {
  /** What the reader took on trust in the picture. */
  assumptions: string[];
  isExample: boolean;
}

export interface BoardBase extends Source {
  id: string;
  /** Times are as from `Date.now`, and 0 where they are not known. */
  createdAt: number;
  /** Null until the player ticks, steps or types. */
  workedAt: number | null;
  /** It is deleted when another board is opened. */
  isRemoved: boolean;
  /** Where Undo leads once all the steps are undone. */
  origin: Link | null;
  /** In both, the next step comes last. */
  undo: Step[];
  redo: (Step | Link)[];
}

/** A solved board, and how far the player has come with its moves. */
export interface Plan extends BoardBase {
  place: Place;
  /** On a board that was entered by hand, the slips that cannot be detected. */
  caution: string | null;
  /** How many moves had been made when the picture was taken. */
  pictureAt: number;
}

export interface EntryState {
  draft: Draft;
  /** The cursor: the tile that has the focus, and that the next key fills in. */
  chosen: number | null;
  /** A digit that waits for a second one. */
  typed: string;
  /** The tiles that have been typed since the cursor was last moved by hand. */
  trail: number[];
  swapped: number[];
  isExample: boolean;
  /** False once the puzzle has been changed to one of another shape. */
  fitsPicture: boolean;
}

/** A board in the editor. */
export interface Entry extends BoardBase, EntryState {
  /** The plan on which the player pressed Edit. */
  planId: string | null;
  status: "open" | "cancelled" | "solved";
}

export type SavedBoard = Plan | Entry;

export type BoardState = Pick<Place, "step" | "ticked"> | EntryState;

/** A step of a board's history, which restores a state. */
export interface Step {
  label: string;
  state: BoardState;
}

/** A step that leads to another board. */
export interface Link {
  /** What made the player leave one for the other. */
  kind: "replace" | "solve" | "cancel";
  boardId: string;
}

/** Format 3 of what the page stores. */
export interface Saved {
  /** The one that was last opened or changed comes first. */
  boards: SavedBoard[];
  /** The board that the player was last looking at, or null for the start screen. */
  openId: string | null;
  /** The last of their own boards that they looked at, which a new one replaces. */
  lastId: string | null;
  /** The entry on which Cancel has just been pressed. */
  cancelledId: string | null;
  /** Whether the editor shows arrows or numbers, once the player has chosen. */
  showsArrows: boolean | null;
}

/** Parsed text of an older format. `tests/saved-v1.json` and `saved-v2.json` are samples. */
export type Stored = ReturnType<JSON["parse"]>;

export interface StoredV2 {
  boards: Stored[];
  openId: string | null;
  /** The next step comes first. Each brings back a board, or with `progress` a place in a plan. */
  undo: { id: string; progress?: Pick<Place, "step" | "ticked"> }[];
  showsArrows: boolean;
}

/** A picture that gave no plan, or another thing that went wrong. */
export interface Refusal extends Explanation, Partial<Source> {
  drafts?: Draft[];
  mayInsist?: boolean;
}

/** What the page shows. A refusal's id is that of its picture, if it has one. */
export type Route =
  | { screen: "welcome" | "reading"; id?: undefined }
  | { screen: "refusal"; id: string; refusal: Refusal }
  | { screen: "board"; id: string };
