#!/usr/bin/env bash
# Run the main jobs on the oldest version of each dependency that pyproject.toml allows.
# Arguments go to pytest in place of the usual tests: `bash tests/floors.sh tests/query`.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch/venv"

"$scratch/venv/bin/python" - > "$scratch/floors.txt" <<'PYTHON'
import sys
import tomllib

if sys.version_info >= (3, 13):
    sys.exit("the oldest Numba needs Python 3.11 or 3.12; name one with PYTHON=")
with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["web"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
PYTHON

"$scratch/venv/bin/pip" install --quiet --requirement "$scratch/floors.txt" --editable . \
    httpx hypothesis pytest
[ $# -gt 0 ] || set -- tests/test_main_jobs.py tests/data/runtime tests/query/reading/test_encodings.py
NUMBA_CACHE_DIR=$scratch/kernels "$scratch/venv/bin/pytest" "$@"
