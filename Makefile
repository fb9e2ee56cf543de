PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint bench strength weights races fights docs film drawings soak snapshots recordings

play: .venv/.game
	@$(BIN)/axisgame

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

strength: .venv/.game
	$(BIN)/axisgame simulate --games 200
	$(BIN)/axisgame simulate --games 40 --level Axis=strong
	$(BIN)/axisgame simulate --games 40 --level Allies=strong

weights: .venv/.dev
	$(BIN)/python -m tests.benchmarks.weights

races: .venv/.game
	$(BIN)/python -m tests.benchmarks.race

fights: .venv/.game
	$(BIN)/python -m tests.benchmarks.air

snapshots: .venv/.dev
	$(BIN)/pytest -q tests/tui/test_snapshots.py --snapshot-update

recordings: .venv/.dev
	$(BIN)/python -m tests.replay.record

docs: .venv/.game
	$(BIN)/axisgame rules --markdown > docs/rules.md
	$(BIN)/python -m tests.rules.reference
	$(BIN)/python -m tests.rules.editions_page

film: .venv/.dev
	$(BIN)/python -m tests.tui.film

drawings: .venv/.dev
	for plan in drawing/plans/*.toml; do $(BIN)/python -m drawing $$(basename $$plan .toml) || exit; done

soak: .venv/.dev
	AXISGAME_SOAK=1 $(BIN)/pytest -q -n auto --dist worksteal

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "axisgame needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.game: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q axisgame
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q axisgame
	@touch $@ .venv/.game
