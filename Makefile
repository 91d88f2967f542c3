PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint web

demo: .venv/installed
	$(BIN)/textscape demo $(ARGS)

test: .venv/installed-test
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Checks the page's source and rebuilds the committed bundle. Only this needs Node.
web:
	cd web && npm ci --no-audit --no-fund && npm run check && npm run build

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --upgrade "pip>=25.1"
	$(BIN)/python -m pip install --quiet --editable ".[demo]"
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[all]" --group $*
	touch $@
