PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-export test-slow test-browser test-firefox test-floors test-install lint lint-page bench docs weights

demo: $(VENV)/.installed
	$(BIN)/puzzlebase build
	$(BIN)/puzzlebase solve slide 867254301
	$(BIN)/puzzlebase solve square '1 2 15 4/7 8 3 6/9 10 5 12/13 14 11 16'
	$(BIN)/puzzlebase solve peg english:d4

test: $(VENV)/.installed-test
	$(BIN)/pytest -n auto --maxprocesses 4

# One of them runs mypy on a user's program.
test-slow: $(VENV)/.installed-test $(VENV)/.installed-lint
	$(BIN)/pytest -m slow

test-browser: $(VENV)/.installed-browser
	$(BIN)/pytest -m browser

test-firefox: $(VENV)/.installed-browser
	$(BIN)/pytest -m firefox

# The exported reader against Python, on the larger tables and every shape, and in a Vite project.
# It needs Node.js and npm.
test-export: $(VENV)/.installed-test
	$(BIN)/pytest -m slow tests/query/export

# A short pass on the oldest version of each dependency that pyproject.toml allows.
test-floors:
	PYTHON=$(PYTHON) bash tests/floors.sh

test-install:
	PYTHON=$(PYTHON) bash tests/install.sh

# mypy must see the three folders under the name that they install as.
lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	view=$$(mktemp -d) && trap 'rm -rf "$$view"' EXIT && ln -s "$(CURDIR)" "$$view/puzzlebase" && \
	cd "$$view" && "$(abspath $(BIN))/mypy" --config-file puzzlebase/pyproject.toml \
		--cache-dir "$(CURDIR)/.mypy_cache" -p puzzlebase.data -p puzzlebase.builder -p puzzlebase.query

# The explorer has no build step. Node.js is needed only to lint it and to check its JSDoc types.
lint-page:
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings --indent-style=space --line-width=100 query/web/static query/export/static
	npx --yes --package typescript@5.9.3 tsc --project tests/query/web/tsconfig.json

bench: $(VENV)/.installed-bench
	$(BIN)/python tests/benchmarks/run.py $(if $(BOARDS),--boards "$(BOARDS)") $(ROWS)

docs: $(VENV)/.installed
	$(BIN)/python tests/command_reference.py > docs/commands.md
	$(BIN)/puzzlebase solve square '16 2 10 8/15 5 6 13/11 1 9 3/12 4 7 14' --svg docs/square.svg

weights: $(VENV)/.installed
	$(BIN)/python -m puzzlebase.query.solvers.slide.course
	$(BIN)/python -m puzzlebase.query.solvers.square.course

$(VENV)/.installed: pyproject.toml | $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

# With one of the extras in pyproject.toml.
$(VENV)/.installed-%: pyproject.toml | $(VENV)
	$(BIN)/pip install --quiet --no-compile --editable '.[$*]'
	touch $@

$(VENV):
	$(PYTHON) -m venv $(VENV)
