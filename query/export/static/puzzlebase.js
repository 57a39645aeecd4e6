// The reader for a hints.bin from `puzzlebase export`. It runs in browsers, workers and Node.
//
//   const hints = await openHints(bytes);
//   hints.probe("1 0 3/4 2 5/7 8 6"); // { status: "optimal", distance: 3, bestMoves: ["D"] }
//
// docs/export.md in puzzlebase describes the format.

/**
 * @typedef {object} Answer
 * @property {"optimal" | "unproven" | "unsolvable" | "lost"} status
 * @property {number | null} distance the moves left; if unproven, those of the line found
 * @property {string[]} bestMoves
 * @property {number} [pegsLeft] the pegs that best play leaves
 *
 * @typedef {string | ArrayLike<number>} Board as puzzlebase prints it, or a number for each cell
 * @typedef {(board: Board, options?: {limit?: number}) => Answer} Probe
 *
 * @typedef {{name: string, blank: number | null, sources: number[]}} TileMove
 * @typedef {{rows: number, columns: number, goal: (number | null)[], finished: number[],
 *   moves: TileMove[]}} Tiles
 * @typedef {Tiles & {kind: "full", order: number[], classes: [number | null, number][],
 *   bits: number, farthest: number}} Full
 * @typedef {Tiles & {kind: "patterns", partitions: {homes: number[], offset: number}[][]}} Patterns
 * @typedef {{layout: string, jumps: {name: string, holes: number[]}[], symmetries: number[][],
 *   pegsLeft: number, count: number}} PegSet
 * @typedef {{kind: "pegs", finish: string | null, levels: string[], sets: PegSet[]}} Pegs
 * @typedef {(Full | Patterns | Pegs) & {puzzle: string, metric: string}} Header
 */

const MAGIC = "PZBHINTS";
const VERSION = 1;
const HEAD_BYTES = 28;
/** The boards that one search may expand, unless the caller says. It takes about a second. */
const DEFAULT_LIMIT = 5_000_000;
/** Past the limit, estimates count this much more: enough to find a line in milliseconds. */
const HASTY_WEIGHT = 1.5;

/**
 * Check and unpack a hints.bin.
 * @param {ArrayBuffer | Uint8Array} file
 * @returns {Promise<{header: Header, probe: Probe}>}
 */
export async function openHints(file) {
  const packed = new Blob([checked(file).subarray(HEAD_BYTES)]).stream();
  const inflated = packed.pipeThrough(new DecompressionStream("deflate"));
  const body = new Uint8Array(await new Response(inflated).arrayBuffer());
  const lineEnd = body.indexOf(10);
  /** @type {Header} */
  const header = JSON.parse(new TextDecoder().decode(body.subarray(0, lineEnd)));
  const data = body.subarray(lineEnd + 1);
  if (header.kind === "full") return { header, probe: fullProbe(header, data) };
  if (header.kind === "patterns") return { header, probe: patternProbe(header, data) };
  return { header, probe: pegProbe(header, data) };
}

/** A copy of the file's bytes, if it is whole. @param {ArrayBuffer | Uint8Array} file */
function checked(file) {
  if (file?.byteLength === undefined) throw new TypeError("give an ArrayBuffer or a Uint8Array");
  const bytes = new Uint8Array(file);
  /** @param {string} fault */
  const refusal = (fault) => new Error(`the hints file ${fault}`);
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    throw refusal("is not from `puzzlebase export`; check its address");
  }
  if (bytes.length < HEAD_BYTES) throw refusal("is cut short; fetch it again");
  const head = new DataView(bytes.buffer);
  const [version, length, checksum] = [8, 12, 16].map((at) => head.getUint32(at, true));
  if (version > VERSION) {
    throw refusal(`has the newer format ${version}; use the puzzlebase.js exported with it`);
  }
  if (bytes.length < length) {
    throw refusal(`is cut short, at ${bytes.length} of ${length} bytes; fetch it again`);
  }
  if (version < 1 || bytes.length > length || crc32(bytes.subarray(20)) !== checksum) {
    throw refusal("is damaged; fetch or export it again");
  }
  return bytes;
}

/** The checksum of zip and PNG. @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ table[(crc ^ byte) & 255], -1) >>> 0;
}

/** @param {unknown} board @param {string} wanted */
function badBoard(board, wanted) {
  return new Error(`bad board "${String(board)}": give ${wanted}`);
}

// Tiles

/** A board's tiles in reading order. @param {Tiles} header @param {Board} board */
function readTiles({ rows, columns, goal, finished, moves }, board) {
  let tiles = Array.from(/** @type {ArrayLike<number>} */ (board ?? []));
  if (typeof board === "string") {
    const grid = board.split("/").map((row) => row.trim().split(/\s+/));
    const fits = grid.every((row) => row.length === columns && row.every((n) => /^\d+$/.test(n)));
    tiles = fits ? grid.flat().map(Number) : [];
  }
  const fixed = moves[0].blank === null ? goal : [...goal, 0]; // a `?` may hold any other tile
  /** @param {number[]} list */
  const named = (list) => String(list.filter((tile) => fixed.includes(tile)).sort());
  const areNumbers = tiles.every((tile) => Number.isInteger(tile) && tile >= 0);
  if (!areNumbers || tiles.length !== goal.length || named(tiles) !== named(finished)) {
    throw badBoard(board, `${rows} rows of ${columns}, with the tiles ${finished.join(" ")}`);
  }
  return tiles;
}

/** Whether a cell is dark, as on a chessboard. @param {number} cell @param {number} columns */
function colour(cell, columns) {
  return (Math.floor(cell / columns) + (cell % columns)) % 2;
}

/** How many arrangements of some values come before theirs. @param {number[]} values */
function rank(values) {
  let total = 0;
  let arrangements = 1; // of the values from `first` on
  for (let first = values.length - 1; first >= 0; first--) {
    let lower = 0;
    let equal = 0;
    for (let i = first; i < values.length; i++) {
      if (values[i] < values[first]) lower++;
      if (values[i] === values[first]) equal++;
    }
    const length = values.length - first;
    arrangements = (arrangements * length) / equal;
    total += (arrangements * lower) / length;
  }
  return total;
}

/**
 * The table has each distance modulo 3 or 4. That tells which moves lead nearer, and the length
 * of a walk along such moves is the distance.
 * @param {Full} header @param {Uint8Array} data @returns {Probe}
 */
function fullProbe(header, data) {
  const { columns, goal, finished, moves, order, bits, farthest } = header;
  const classes = new Map(header.classes);
  const modulus = bits === 1 ? 4 : 3;

  /** @param {number[]} tiles */
  function residue(tiles) {
    const position = order.map((cell) => classes.get(tiles[cell]) ?? classes.get(null) ?? 0);
    const at = rank(position) * bits;
    const entry = (data[at >> 3] >> (at & 7)) & ((1 << bits) - 1);
    if (bits === 2) return entry;
    return 2 * entry + (colour(tiles.indexOf(0), columns) ^ colour(finished.indexOf(0), columns));
  }

  /** @param {number[]} tiles */
  function* nearer(tiles) {
    const wanted = (residue(tiles) + modulus - 1) % modulus;
    for (const { name, blank, sources } of moves) {
      if (blank !== null && tiles[blank] !== 0) continue;
      const after = sources.map((cell) => tiles[cell]);
      if (residue(after) === wanted) yield { name, after };
    }
  }

  return (board) => {
    const start = readTiles(header, board);
    /** @type {number[] | undefined} */
    let tiles = start;
    for (let distance = 0; tiles && distance <= farthest; distance++) {
      if (tiles.every((tile, cell) => (goal[cell] ?? tile) === tile)) {
        const bestMoves = distance ? Array.from(nearer(start), (move) => move.name) : [];
        return { status: "optimal", distance, bestMoves };
      }
      tiles = nearer(tiles).next().value?.after;
    }
    return { status: "unsolvable", distance: null, bestMoves: [] };
  };
}

/**
 * IDA* on the 4x4. Here a tile is known by its home cell. The estimate is the Manhattan distance,
 * plus two moves for each detour that the tables of the better partition count.
 * @param {Patterns} header @param {Uint8Array} data @returns {Probe}
 */
function patternProbe(header, data) {
  const { finished, moves, partitions } = header;
  const gap = finished.indexOf(0);
  const movesFrom = finished.map((_, cell) =>
    moves.flatMap(({ name, blank, sources }) =>
      blank === cell ? { name, to: sources[cell] } : [],
    ),
  );
  const [across, down] = partitions.map((patterns) =>
    finished.map((_, tile) => patterns.find(({ homes }) => homes.includes(tile)) ?? patterns[0]),
  );
  const ones = new Uint8Array(1 << 16);
  for (let mask = 1; mask < ones.length; mask++) ones[mask] = ones[mask >> 1] + (mask & 1);
  const tileIn = new Uint8Array(16);
  const cellOf = new Uint8Array(16);
  /** @type {string[]} */
  const line = []; // last move first
  let [weight, bound, nextBound, nodesLeft] = [1, 0, 0, 0];

  /** @param {number} a @param {number} b */
  const apart = (a, b) => Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3));

  /** @param {{homes: number[], offset: number}} pattern */
  function detours({ homes, offset }) {
    let index = 0;
    let taken = 0;
    for (let i = 0; i < homes.length; i++) {
      const cell = cellOf[homes[i]];
      index = index * (16 - i) + cell - ones[taken & ((1 << cell) - 1)];
      taken |= 1 << cell;
    }
    return (data[offset + (index >> 1)] >> (4 * (index & 1))) & 15;
  }

  /** @param {number} tile @param {number} cell */
  function put(tile, cell) {
    tileIn[cell] = tile;
    cellOf[tile] = cell;
  }

  /**
   * Whether a line within the bound goes on from here. `a` and `b` are the partitions' detours.
   * @type {(played: number, blank: number, before: number, manhattan: number, a: number,
   *   b: number) => boolean}
   */
  function reachesGoal(played, blank, before, manhattan, a, b) {
    const cost = played + weight * (manhattan + 2 * Math.max(a, b));
    if (cost > bound) nextBound = Math.min(nextBound, cost);
    if (cost > bound || manhattan === 0) return cost <= bound;
    if (--nodesLeft < 0) return false;
    for (const { name, to } of movesFrom[blank]) {
      if (to === before) continue;
      const tile = tileIn[to];
      const [restA, restB] = [a - detours(across[tile]), b - detours(down[tile])];
      put(tile, blank);
      const moved = manhattan + apart(tile, blank) - apart(tile, to);
      const [nextA, nextB] = [restA + detours(across[tile]), restB + detours(down[tile])];
      const isFound = reachesGoal(played + 1, to, blank, moved, nextA, nextB);
      put(tile, to);
      if (isFound) return line.push(name) > 0;
    }
    return false;
  }

  /** Raise the bound until `line` is found; false if the nodes run out. @param {number} blank */
  function search(blank) {
    const manhattan = cellOf.reduce(
      (sum, at, tile) => sum + (tile === gap ? 0 : apart(tile, at)),
      0,
    );
    const [a, b] = partitions.map((patterns) => patterns.reduce((sum, p) => sum + detours(p), 0));
    line.length = 0;
    for (bound = 0; nodesLeft >= 0; bound = nextBound) {
      nextBound = Infinity;
      if (reachesGoal(0, blank, -1, manhattan, a, b)) return nodesLeft >= 0;
    }
    return false;
  }

  return (board, { limit = DEFAULT_LIMIT } = {}) => {
    if (!(limit >= 0)) throw new RangeError("limit is a number of boards, from 0 to Infinity");
    const homes = readTiles(header, board).map((tile) => finished.indexOf(tile));
    const blank = homes.indexOf(gap);
    // A move swaps two cells, and takes the blank to the other colour.
    const inversions = homes.flatMap((home, cell) => homes.slice(cell).filter((h) => h < home));
    if ((inversions.length + apart(blank, gap)) % 2) {
      return { status: "unsolvable", distance: null, bestMoves: [] };
    }
    homes.forEach(put);
    [weight, nodesLeft] = [1, limit];
    const isProven = search(blank);
    if (!isProven) {
      [weight, nodesLeft] = [HASTY_WEIGHT, Infinity];
      search(blank);
    }
    const status = isProven ? "optimal" : "unproven";
    return { status, distance: line.length, bestMoves: line.slice(-1) };
  };
}

// Pegs

/**
 * Each set has the positions of one shape that are on best lines to one number of pegs.
 * @param {Pegs} header @param {Uint8Array} data @returns {Probe}
 */
function pegProbe(header, data) {
  let at = 0;
  function readGap() {
    let gap = 0;
    for (let scale = 1; ; scale *= 128) {
      gap += (data[at] & 127) * scale;
      if (data[at++] < 128) return gap;
    }
  }

  const sets = header.sets.map((set) => {
    const keys = new Float64Array(set.count); // exact, since a key has at most 53 bits
    for (let i = 0; i < keys.length; i++) keys[i] = (i ? keys[i - 1] : 0) + readGap();
    const weights = set.symmetries.map((holes) => holes.map((hole) => 2 ** hole));
    /** @param {number[]} pegs */
    function holds(pegs) {
      const images = weights.map((of) => pegs.reduce((sum, peg, hole) => sum + peg * of[hole], 0));
      const key = Math.min(...images);
      let [low, high] = [0, keys.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (keys[middle] < key) low = middle + 1;
        else high = middle;
      }
      return keys[low] === key;
    }
    return { ...set, holds };
  });

  /** A board's layout, and 1 or 0 for each hole. @param {Board} board */
  function readPegs(board) {
    if (typeof board === "string") {
      const holes = board.trim().match(/[o.]/g) ?? [];
      return { layout: board.trim().replaceAll("o", "."), pegs: holes.map((h) => +(h === "o")) };
    }
    const pegs = Array.from(board ?? []);
    const fitting = sets.filter((set) => set.symmetries[0].length === pegs.length);
    const layouts = new Set(fitting.map((set) => set.layout));
    const isClear = layouts.size === 1 && pegs.every((peg) => peg === 0 || peg === 1);
    return { layout: isClear ? fitting[0].layout : null, pegs };
  }

  return (board) => {
    const { layout, pegs } = readPegs(board);
    const alike = sets.filter((set) => set.layout === layout);
    if (!alike.length) throw badBoard(board, `the shape of a level, such as ${header.levels[0]}`);
    const set = alike.find(({ holds }) => holds(pegs));
    if (!set) return { status: "lost", distance: null, bestMoves: [] };
    const best = set.jumps.filter(({ holes: [from, over, to] }) => {
      if (!pegs[from] || !pegs[over] || pegs[to]) return false;
      return set.holds(pegs.with(from, 0).with(over, 0).with(to, 1));
    });
    const { pegsLeft } = set;
    const distance = pegs.filter(Boolean).length - pegsLeft;
    return { status: "optimal", distance, bestMoves: best.map((jump) => jump.name), pegsLeft };
  };
}
