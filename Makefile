PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint constraints

run: .venv/product
	$(BIN)/plagweb serve $(ARGS)

test: .venv/tools
	$(BIN)/python -m tests.services -m pytest $(ARGS)

# The types that mypy infers can depend on the hash seed. A fixed one gives every machine the same verdict.
lint: .venv/tools
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	PYTHONHASHSEED=0 $(BIN)/mypy
	$(BIN)/lint-imports

# Pins the newest versions that pyproject.toml allows, for every platform and Python that it supports.
constraints: $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt $(ARGS)

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

INSTALL = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt

.venv/product: $(BIN)/uv pyproject.toml constraints.txt
	$(INSTALL) --editable .
	touch $@

.venv/tools: $(BIN)/uv pyproject.toml constraints.txt
	$(INSTALL) --editable '.[dev]'
	touch $@
