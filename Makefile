PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

.PHONY: play install test lint bench clean

play: install
	@$(BIN)/bc-play $(ARGS)

install: .venv/game-installed

test: .venv/tools-installed
	$(BIN)/python -m pytest -q -n 3

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

bench: .venv/tools-installed
	npm install --prefix tests/benchmarks/peer --no-audit --no-fund --no-package-lock
	$(BIN)/python -m tests.benchmarks

clean:
	rm -rf .venv dist

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Blood Chalice needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# Maps are copied at install, so changing one reinstalls.
SOURCES := .venv/pyvenv.cfg pyproject.toml $(wildcard maps/*.txt)

.venv/game-installed: $(SOURCES)
	@echo "Installing Blood Chalice into .venv ..."
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/tools-installed: $(SOURCES)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/game-installed
