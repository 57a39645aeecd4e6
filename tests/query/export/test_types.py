"""The guide's game, and one that uses every type, compile as strict TypeScript and then run."""

import json
import shutil
import subprocess

import examples
import pytest
from exporting import export
from helpers import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.no_tables,
    pytest.mark.skipif(not shutil.which("npm"), reason="it installs Vite with npm"),
]

#: The options of Vite's own template, and the stricter ones that projects add.
CONFIG = {
    "compilerOptions": {
        "target": "es2022",
        "module": "esnext",
        "moduleResolution": "bundler",
        "lib": ["es2022", "dom"],
        "types": ["vite/client"],
        "strict": True,
        "noEmit": True,
        "verbatimModuleSyntax": True,
        "noUncheckedIndexedAccess": True,
        "exactOptionalPropertyTypes": True,
    },
    "include": ["src"],
}
GAME = """
import { type Answer, type Inflate, openHints } from "./wide/puzzlebase.js";

export async function play(bytes: Uint8Array, inflate: Inflate) {
  const hints = await openHints(bytes, { inflate });
  const rows = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 0, 10, 11]] as const;
  const answer: Answer = hints.probe(rows, { limit: 0 });
  const left: number = answer.status === "optimal" ? answer.distance : -1;
  const line: string[] | null = hints.line(Uint8Array.from(rows.flat()));
  const columns: number = hints.header.kind === "pegs" ? 0 : hints.header.columns;
  // @ts-expect-error a board is no number
  const misuse = () => hints.probe(5);
  // @ts-expect-error the distance may be null
  const distance: number = answer.distance;
  return [left, line, columns, answer.bestTiles?.[0], distance, typeof misuse];
}
"""
RUN = """
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { hint, tilesOf } from "./dist/game.js";
import { play } from "./dist/wide.js";
const tiles = tilesOf(59);
const distances = [];
for (let next; (next = await hint(tiles)).tile; distances.push(next.distance)) {
  const place = tiles.indexOf(next.tile);
  [tiles[tiles.indexOf(0)], tiles[place]] = [next.tile, 0];
}
const wide = await play(readFileSync("src/wide/hints.bin"), inflateSync);
console.log(JSON.stringify({ tiles, distances, wide }));
"""
VITE_CONFIG = """
export default { build: { lib: { entry: ["src/game.ts", "src/wide.ts"], formats: ["es"] } } };
"""


def test_a_strict_vite_project_builds_and_runs(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    examples.run_shell((ROOT / "docs" / "guides" / "games.md").read_text("utf-8"), tmp_path)
    export(tmp_path / "src" / "wide", "slide", "--size=3x4")
    (tmp_path / "src" / "wide.ts").write_text(GAME)
    (tmp_path / "tsconfig.json").write_text(json.dumps(CONFIG))
    (tmp_path / "package.json").write_text(json.dumps({"name": "game", "type": "module"}))
    (tmp_path / "vite.config.js").write_text(VITE_CONFIG)
    run("npm", "install", "--no-audit", "--no-fund", "vite@6.4.6", "typescript@5.9.3")
    run("npx", "tsc")
    run("npx", "vite", "build")
    result = json.loads(run("node", "--input-type=module", "-e", RUN))
    assert result["distances"] == list(range(24, 0, -1))
    assert result["tiles"] == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    assert result["wide"] == [2, ["R", "R"], 4, 10, 2, "function"]
