// The types of puzzlebase.js. docs/export.md in puzzlebase describes the reader.

/** Check and unpack a hints.bin. It rejects a file that is cut, damaged or of a newer format. */
export function openHints(file: ArrayBuffer | Uint8Array, options?: OpenOptions): Promise<Hints>;

export interface OpenOptions {
  /** For an engine without `DecompressionStream`, such as React Native's. */
  inflate?: Inflate;
}

/** From a zlib stream to its content. */
export type Inflate = (
  bytes: Uint8Array,
) => Uint8Array | ArrayBuffer | Promise<Uint8Array | ArrayBuffer>;

/** Both functions are synchronous, and throw on a bad board. */
export interface Hints {
  header: Header;
  probe(board: Board, options?: SearchOptions): Answer;
  /** The moves of a whole line, or null if the board is unsolvable or lost. */
  line(board: Board, options?: SearchOptions): string[] | null;
}

/** Text as puzzlebase prints it or with no spaces, a number for each cell, or a list of rows. */
export type Board = string | ArrayLike<number> | readonly (ArrayLike<number> | string)[];

export interface SearchOptions {
  /** The effort of a search, from 0 to Infinity. The default is 3,000,000. */
  limit?: number;
}

export type Answer = (
  | { status: "optimal" | "unproven"; distance: number }
  | { status: "unsolvable" | "lost"; distance: null }
) & {
  bestMoves: string[];
  /** For `slide`: the tile to tap for each of `bestMoves`. */
  bestTiles?: number[];
  /** For `peg`: the pegs that best play leaves. */
  pegsLeft?: number;
};

export type Header = Full | Patterns | Learned | Pegs;

export interface Tiles {
  puzzle: "slide" | "square";
  metric: string;
  rows: number;
  columns: number;
  /** Each cell's tile, or null where any will do. */
  goal: (number | null)[];
  finished: number[];
  moves: TileMove[];
}

export interface TileMove {
  name: string;
  /** The cell that the blank must be in, if the puzzle has one. */
  blank: number | null;
  /** After the move, cell `i` has the tile from cell `sources[i]`. */
  sources: number[];
}

export interface Full extends Tiles {
  kind: "full";
  order: number[];
  classes: [number | null, number][];
  bits: number;
  farthest: number;
}

export interface Patterns extends Tiles {
  kind: "patterns";
  partitions: Group[][];
}

export interface Group {
  homes: number[];
  cells: number[];
  offset: number;
}

export interface Learned extends Tiles {
  kind: "learned";
  travel: number[][];
  conflicts: { cells: number[]; score: number }[];
  unit: number;
  scores: number[];
  codings: { radix: number; codes: number[][] }[];
  windows: ScoreWindow[];
  beam: { width: number; patience: number; charge: number; levelling: number };
  stages: number[][][];
}

export interface ScoreWindow {
  places: number[];
  isDual: boolean;
  coding: number;
  table: number;
}

export interface Pegs {
  puzzle: "peg";
  metric: string;
  kind: "pegs";
  finish: string | null;
  levels: string[];
  /** Pairs of a level as it was given to `export` and as it is in `levels`. */
  spellings?: [unknown, string][];
  sets: PegSet[];
}

export interface PegSet {
  layout: string;
  jumps: { name: string; holes: number[] }[];
  symmetries: number[][];
  finish: number | null;
  pegsLeft: number;
  count: number;
}
