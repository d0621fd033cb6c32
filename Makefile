PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

.PHONY: play install test test-lowest test-windows soak lint lint-page bench pictures clean

play: install
	@$(BIN)/bc-play $(ARGS)

install: .venv/game-installed

# The tests start hundreds of processes. Where PYTHONDONTWRITEBYTECODE is set, each would compile the game afresh.
test: .venv/tools-installed
	$(BIN)/python -m compileall -q client server shared
	$(BIN)/python -m pytest -q -n 4

# Whole games, and one on the screen over SSH, with the oldest dependencies that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(PYTHON) tests/lowest_versions.py > .venv-lowest/constraints.txt
	.venv-lowest/bin/python -m pip install --quiet --disable-pip-version-check --constraint .venv-lowest/constraints.txt \
		".[ssh]" hypothesis pexpect pyte pytest pytest-asyncio pytest-timeout
	.venv-lowest/bin/python -m pytest -q tests/end_to_end/test_whole_games.py \
		tests/end_to_end/test_ssh.py::test_a_friend_plays_resizes_and_quits_cleanly

test-windows: .venv/tools-installed
	tests/windows/set_up.sh
	$(BIN)/python -m pytest -v tests/windows/test_under_wine.py

# The simulation, for 10,000 faults. ARGS='--seed N' repeats one seed.
soak: .venv/tools-installed
	$(BIN)/python -m tests.simulation $(ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# The page's JavaScript. This needs Node.
lint-page:
	npm install --prefix tests/page_lint --no-audit --no-fund --no-package-lock
	tests/page_lint/node_modules/.bin/tsc --project tests/page_lint
	tests/page_lint/node_modules/.bin/eslint --config tests/page_lint/eslint.config.js server/bc_server/page

# ARGS=/path/to/another/bc-server measures that install's page and guests beside ours.
bench: .venv/tools-installed
	npm install --prefix tests/benchmarks/peer --no-audit --no-fund --no-package-lock
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: .venv/tools-installed
	$(BIN)/python -m tests.pictures

clean:
	rm -rf .venv .venv-lowest .wine dist

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Blood Chalice needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# Maps are copied at install, so changing one reinstalls.
SOURCES := .venv/pyvenv.cfg pyproject.toml $(wildcard maps/*.txt maps/*/*.* maps/*/*/*.txt)

.venv/game-installed: $(SOURCES)
	@echo "Installing Blood Chalice into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/tools-installed: $(SOURCES)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/game-installed
