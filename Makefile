PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint browser

run: .venv/.runtime
	$(BIN)/appealcast serve $(ARGS)

test: lint browser
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.venv/links $(BIN)/lint-imports --no-cache

# The browser tests drive the Chromium on PATH; where apt is at hand, it is installed.
browser:
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || { \
	  sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	  $$sudo apt-get update -qq && $$sudo apt-get install -y -qq chromium fonts-noto-cjk; }

.venv/.runtime: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	  "appealcast needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.11")'
	@echo "Installing into .venv. The first time, this takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

# mypy and import-linter find packages by folder name, so give them a folder called appealcast.
.venv/.dev: .venv/.runtime
	$(BIN)/pip install --quiet --editable '.[dev]'
	mkdir -p .venv/links/appealcast
	ln -sfn ../../../core .venv/links/appealcast/core
	ln -sfn ../../../dashboard .venv/links/appealcast/dashboard
	touch $@
