PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint web benchmarks

demo: .venv/installed
	$(BIN)/textscape demo $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Checks the page's source and rebuilds the committed bundle. Only this needs Node.
web:
	cd web && npm ci --no-audit --no-fund && npm run check && npm run build

# Measures everything, which takes about an hour, and rewrites the tables in docs/benchmarks.md.
benchmarks: .venv/installed-test .venv/installed-peers .venv/transformers/installed
	TEXTSCAPE_PEER=.venv/transformers/bin/python $(BIN)/python -m benchmarks --write --data $(DATA) $(ARGS)

.venv/transformers/installed: .venv/installed
	$(PYTHON) -m venv $(@D)
	$(BIN)/python -m pip --python $(@D) install --quiet --group transformer-peers
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable ".[demo]"
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[all]" --group $*
	touch $@
