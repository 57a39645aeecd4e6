// The error that every kind of file gives for a board that it can't read.

/** @param {unknown} board @param {string} wanted */
export function badBoard(board, wanted) {
  return new Error(`bad board "${String(board)}": give ${wanted}`);
}
