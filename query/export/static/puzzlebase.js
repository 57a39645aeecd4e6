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
 * @typedef {{homes: number[], cells: number[], offset: number}} Group
 * @typedef {Tiles & {kind: "patterns", partitions: Group[][]}} Patterns
 * @typedef {{layout: string, jumps: {name: string, holes: number[]}[], symmetries: number[][],
 *   finish: number | null, pegsLeft: number, count: number}} PegSet
 * @typedef {{kind: "pegs", finish: string | null, levels: string[], sets: PegSet[]}} Pegs
 * @typedef {(Full | Patterns | Pegs) & {puzzle: string, metric: string}} Header
 */

const MAGIC = "PZBHINTS";
const VERSION = 1;
const HEAD_BYTES = 28;
/** The boards that one search may expand, unless the caller says. Few random boards need more. */
const DEFAULT_LIMIT = 3_000_000;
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
 * Number each way for up to six tiles to stand on the 4x4, with the blank in one of the regions
 * that they leave. The index is 16 times the mask of their cells, plus the blank's cell.
 * @param {Uint8Array} ones the number of cells in each mask
 */
function numberPlacements(ones) {
  const placements = new Uint16Array(16 << 16);
  const counts = new Uint16Array(7); // by the number of tiles
  for (let mask = 0; mask < 1 << 16; mask++) {
    for (let free = ones[mask] <= 6 ? mask ^ 0xffff : 0; free; counts[ones[mask]]++) {
      let region = free & -free; // its lowest cell, from which it floods
      for (let before = 0; region !== before; ) {
        before = region;
        const sideways = ((region << 1) & 0xeeee) | ((region >> 1) & 0x7777);
        region |= (sideways | (region << 4) | (region >> 4)) & free;
      }
      for (let cell = 0; cell < 16; cell++) {
        if ((region >> cell) & 1) placements[16 * mask + cell] = counts[ones[mask]];
      }
      free ^= region;
    }
  }
  return placements;
}

/** The steps between two cells of the 4x4. @param {number} a @param {number} b */
function apart(a, b) {
  return Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3));
}

/**
 * IDA* on the 4x4. Here a tile is known by its home cell. The estimate is the Manhattan distance,
 * plus two moves for each detour that the groups of the better partition need.
 * @param {Patterns} header @param {Uint8Array} data @returns {Probe}
 */
function patternProbe(header, data) {
  const { finished, moves } = header;
  const gap = finished.indexOf(0);
  const movesFrom = finished.map((_, cell) =>
    moves.flatMap(({ name, blank, sources }) =>
      blank === cell ? { name, to: sources[cell] } : [],
    ),
  );
  const partitions = header.partitions.map((all) =>
    all.map(({ homes, cells, offset }) => ({ homes, cells, offset, detours: 0 })),
  );
  const [groupA, groupB] = partitions.map((groups) =>
    finished.map((_, tile) => groups.find(({ homes }) => homes.includes(tile)) ?? groups[0]),
  );
  const ones = new Uint8Array(1 << 16);
  for (let mask = 1; mask < ones.length; mask++) ones[mask] = ones[mask >> 1] + (mask & 1);
  const placements = numberPlacements(ones);
  const tileIn = new Uint8Array(16);
  const cellOf = new Uint8Array(16);
  /** @type {string[]} */
  const line = []; // last move first
  const pass = { weight: 1, bound: 0, nextBound: 0, nodesLeft: 0 };

  /**
   * Look a group up again, and return the change in its detours.
   * @param {Group & {detours: number}} group @param {number} blank
   */
  function update(group, blank) {
    const { homes, cells, offset, detours } = group;
    let mask = 0;
    let order = 0;
    let orders = 1;
    for (let i = homes.length - 1; i >= 0; i--) {
      const bit = 1 << cells[cellOf[homes[i]]];
      order += orders * ones[mask & (bit - 1)];
      orders *= homes.length - i;
      mask |= bit;
    }
    const index = placements[16 * mask + cells[blank]] * orders + order;
    group.detours = (data[offset + (index >> 1)] >> (4 * (index & 1))) & 15;
    return group.detours - detours;
  }

  /** @param {number} played @param {number} estimate */
  function isWithinBound(played, estimate) {
    const cost = played + pass.weight * estimate;
    if (cost > pass.bound && cost < pass.nextBound) pass.nextBound = cost;
    return cost <= pass.bound;
  }

  /**
   * Whether a line within the bound goes on from here. `a` and `b` are the partitions' detours.
   * @type {(played: number, blank: number, before: number, manhattan: number, a: number,
   *   b: number) => boolean}
   */
  function reachesGoal(played, blank, before, manhattan, a, b) {
    if (manhattan === 0) return true;
    if (--pass.nodesLeft < 0) return false;
    for (let i = 0; i < movesFrom[blank].length; i++) {
      const { name, to } = movesFrom[blank][i];
      if (to === before) continue;
      const tile = tileIn[to];
      const oldA = groupA[tile].detours;
      const oldB = groupB[tile].detours;
      tileIn[blank] = tile;
      cellOf[tile] = blank;
      const moved = manhattan + apart(tile, blank) - apart(tile, to);
      const nextA = a + update(groupA[tile], to);
      let isFound = false;
      if (isWithinBound(played + 1, moved + 2 * nextA)) {
        const nextB = b + update(groupB[tile], to);
        isFound =
          isWithinBound(played + 1, moved + 2 * nextB) &&
          reachesGoal(played + 1, to, blank, moved, nextA, nextB);
      }
      tileIn[to] = tile;
      cellOf[tile] = to;
      groupA[tile].detours = oldA;
      groupB[tile].detours = oldB;
      if (isFound) return line.push(name) > 0;
    }
    return false;
  }

  /**
   * Raise the bound until `line` is found; false if the nodes run out first.
   * @param {number[]} homes @param {number} weight @param {number} limit
   */
  function search(homes, weight, limit) {
    const blank = homes.indexOf(gap);
    let manhattan = -apart(gap, blank);
    homes.forEach((tile, cell) => {
      tileIn[cell] = tile;
      cellOf[tile] = cell;
      manhattan += apart(tile, cell);
    });
    for (const group of partitions.flat()) update(group, blank);
    const [a, b] = partitions.map((groups) => groups.reduce((sum, g) => sum + g.detours, 0));
    line.length = 0;
    Object.assign(pass, { weight, nodesLeft: limit });
    for (pass.bound = weight * (manhattan + 2 * Math.max(a, b)); ; pass.bound = pass.nextBound) {
      pass.nextBound = Infinity;
      const isFound = reachesGoal(0, blank, -1, manhattan, a, b);
      if (isFound || pass.nodesLeft < 0) return pass.nodesLeft >= 0;
    }
  }

  return (board, { limit = DEFAULT_LIMIT } = {}) => {
    if (!(limit >= 0)) throw new RangeError("limit is a number of boards, from 0 to Infinity");
    const homes = readTiles(header, board).map((tile) => finished.indexOf(tile));
    // A move swaps two cells, and takes the blank one step.
    const inversions = homes.flatMap((home, cell) => homes.slice(cell).filter((h) => h < home));
    if ((inversions.length + apart(homes.indexOf(gap), gap)) % 2) {
      return { status: "unsolvable", distance: null, bestMoves: [] };
    }
    const isProven = search(homes, 1, limit);
    if (!isProven) search(homes, HASTY_WEIGHT, Infinity);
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
