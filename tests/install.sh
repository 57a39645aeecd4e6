#!/usr/bin/env bash
# Install from a wheel and from a git URL, outside the checkout, and answer each puzzle there.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
"${PYTHON:-python3}" -m venv venv

answers() {
    local expected=$1
    shift
    venv/bin/puzzlebase "$@" --quiet > answer
    grep -q "^$expected" answer || { echo "puzzlebase $* gave: $(cat answer)" >&2; exit 1; }
}

try() {
    export PUZZLEBASE_DB=$scratch/$1.db
    answers "31 moves" solve slide 867254301 --svg steps.svg
    answers "31 jumps" solve peg english:d4
    venv/bin/puzzlebase sample square --distance 9 --seed 1 --quiet > boards
    answers 9 batch square boards
    echo "installed from $1: ok"
}

# The folders install under `puzzlebase`, so a user's own module of the same name still imports.
echo "MINE = True" > data.py

mkdir source
git -C "$checkout" ls-files -z | (cd "$checkout" && xargs -0 tar -cf -) | tar -xf - -C source
venv/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./source
venv/bin/pip install --quiet wheels/puzzlebase-*.whl
for puzzle in slide square; do
    cmp venv/lib/*/site-packages/puzzlebase/query/solvers/$puzzle/weights.npz \
        source/query/solvers/$puzzle/weights.npz
done
venv/bin/python -c "import puzzlebase.builder, data; assert data.MINE"
try wheel

# The reader and the page must be in the wheel too.
venv/bin/puzzlebase export slide -o hints --quiet
grep -q openHints hints/index.html
grep -q openHints hints/puzzlebase.d.ts
cp hints/puzzlebase.js reader.mjs
node --input-type=module --eval '
    import { readFileSync } from "node:fs";
    import { openHints } from "./reader.mjs";
    const hints = await openHints(readFileSync("hints/hints.bin"));
    process.exit(hints.probe("8 6 7/2 5 4/3 0 1").distance === 31 ? 0 : 1);'
echo "exported from the wheel: ok"

# The explorer's files must be in the wheel. Without the extra, the command says how to get it.
if timeout 60 venv/bin/puzzlebase serve --port 0 2> refusal; then exit 1; fi
grep -q 'puzzlebase\[web\]' refusal
venv/bin/pip install --quiet "$(echo wheels/puzzlebase-*.whl)[web]"
venv/bin/python - <<'PYTHON'
import subprocess
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open
command = ["venv/bin/puzzlebase", "serve", "--port", "0", "--quiet"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = server.stdout.readline().strip()
        assert b"static/main.js" in fetch(url, timeout=60).read()
        assert b"import" in fetch(f"{url}/static/main.js", timeout=60).read()
    finally:
        server.terminate()
print("served the explorer from the wheel: ok")
PYTHON

venv/bin/pip install --quiet --no-deps --force-reinstall "git+file://$checkout"
try git
