PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint format lock

run: .venv/installed  ## the whole experiment; ARGS="--configfile my.yaml" adds to the command
	$(BIN)/snakemake --logger jazh --cores 8 all $(ARGS)

test: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules

format: .venv/installed
	$(BIN)/snakefmt Snakefile rules
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

.venv/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

lock:  ## after a change to pyproject.toml; on Python 3.11
	$(PYTHON) -m pip install --quiet --dry-run --ignore-installed --report - ".[dev]" torch==2.13.0 \
		| $(PYTHON) scripts/write_lock.py requirements.lock
