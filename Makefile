PYTHON ?= python3
BIN := .venv/bin

.PHONY: run console room test boot lint bench

run: .venv/.for-play
	$(BIN)/tactiboard demo
	@echo "To play a game yourself, in a browser: make console"

console: .venv/.for-play
	$(BIN)/tactiboard simulate --web --resume

room: .venv/.for-play
	$(BIN)/tactiboard room --trial

test: .venv/.for-development
	$(BIN)/pytest -n auto

# Each of its waits has a limit of its own.
boot: .venv/.for-development
	$(BIN)/pytest --timeout 0 --exitfirst tests/booted

lint: .venv/.for-development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.for-development build/mpf/.installed
	$(BIN)/python -m benchmarks

# The peer that the table is measured against, in an environment of its own.
build/mpf/.installed:
	$(PYTHON) -m venv build/mpf
	build/mpf/bin/pip install --quiet "mpf>=0.80"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.for-play: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[chess,room]"
	touch $@

.venv/.for-development: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
