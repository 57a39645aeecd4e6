// The reader for a hints.bin from `puzzlebase export`: for browsers, workers, Node and React Native.
//
//   const hints = await openHints(bytes);
//   hints.probe("1 0 3/4 2 5/7 8 6").bestMoves; // ["D"]
//
// puzzlebase.d.ts has the types, and docs/formats/hints.md in puzzlebase has the format.

import { unpack } from "./file.js";
import { fullSolver } from "./full.js";
import { learnedSolver } from "./learned.js";
import { patternSolver } from "./patterns.js";
import { pegHints } from "./pegs.js";
import { tileHints } from "./tiles.js";

/** @type {typeof import("../puzzlebase.js").openHints} */
export async function openHints(file, options = {}) {
  const { header, data } = await unpack(file, options.inflate);
  switch (header.kind) {
    case "full":
      return { header, ...tileHints(header, fullSolver(header, data)) };
    case "patterns":
      return { header, ...tileHints(header, patternSolver(header, data)) };
    case "learned":
      return { header, ...tileHints(header, learnedSolver(header, data)) };
    case "pegs":
      return { header, ...pegHints(header, data) };
  }
}
