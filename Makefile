# The first of these that is new enough; failing that python3, which will say that it is not.
PYTHONS := python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
PYTHON ?= $(shell for python in $(PYTHONS); do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && exit; done; echo python3)
PYTHON := $(PYTHON)
VENV ?= .venv
BIN := $(VENV)/bin
OLDEST := build/oldest
TYPES := types-linux types-darwin types-win32
MAKEFLAGS += --no-print-directory
# The tests start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play demo test check playthroughs test-oldest test-windows test-kit wheel kit python venv venv-dev style imports page $(TYPES)

play: venv
	@$(BIN)/p2pcards play $(ARGS)

demo: venv
	@$(BIN)/python examples/demo.py

test: check
	$(BIN)/pytest -q -rfEs -n 4 --dist loadgroup $(ARGS)

check: venv-dev
	@$(MAKE) --jobs 2 --keep-going $(TYPES) style imports page

playthroughs: venv-dev
	$(BIN)/python -m tests.playthroughs

test-oldest: venv-dev
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --python $(OLDEST) --resolution lowest-direct --editable '.[dev]'
	$(OLDEST)/bin/pytest -q -n 4 --dist loadgroup $(ARGS)

test-windows: venv-dev
	VENV=$(VENV) tools/wine.sh setup
	tools/wine.sh linux $(BIN)/pytest -q tests/packaging/check_wine.py
	tools/wine.sh test -q -n 2 --dist loadgroup $(ARGS)

# After `make kit`.
test-kit: venv-dev
	VENV=$(VENV) tools/wine.sh setup
	tools/wine.sh linux $(BIN)/pytest -q tests/packaging/check_kit.py $(ARGS)

wheel: venv-dev
	$(BIN)/hatchling build

kit: python
	@$(PYTHON) -m tools.kit $(ARGS)

# The steps of those above.

python:
	@command -v $(PYTHON) >/dev/null || { \
	echo "p2pcards needs Python 3.11 or newer, and there is no $(PYTHON) here. Install it." >&2; \
	exit 1; }

venv: python
	@$(PYTHON) -m tools.environment $(VENV)

venv-dev: python
	@$(PYTHON) -m tools.environment $(VENV) --dev

style:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

imports:
	$(BIN)/lint-imports

page:
	@if command -v npm >/dev/null; then \
	{ [ node_modules -nt package.json ] || { npm install --silent --no-audit --no-fund && touch node_modules; }; } \
	&& npm run --silent check; \
	else echo "Skipped the page's type check and lint: they need Node.js and npm."; \
	[ -z "$$P2PCARDS_NEEDS_BROWSER" ]; fi

# Each platform has a cache of its own, or each run would spoil the last one's.
$(TYPES): types-%:
	$(BIN)/mypy --platform $* --cache-dir .mypy_cache/$*
