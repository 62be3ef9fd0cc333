# Every target sets up what it needs in .venv. None needs root.
PYTHON ?= $(shell for p in python3.11 python3 python3.12 python3.13 python3.14; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
READY := .venv/ready
PEERS := .venv/peers/ready

.PHONY: setup demo test test-slow lint verify bench docs lock

setup: $(READY)

$(READY): pyproject.toml requirements.lock
	@test -n "$(PYTHON)" || { echo "Python 3.11 or later is needed. Name yours with: make PYTHON=/path/to/python"; exit 2; }
	@echo "Installing the Python packages into .venv (a minute or two, the first time)"
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.lock
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

demo: $(READY)
	$(BIN)/grader grade comp3411 submissions/comp3411 --out marks

test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m "not slow"

# nbgrader, otter and gradescope-utils, which imported tests are compared with. They have an environment of their own.
$(PEERS): tests/imported/peers.txt | $(READY)
	@$(BIN)/python -m venv .venv/peers
	@.venv/peers/bin/pip install --quiet --disable-pip-version-check --requirement $< --constraint requirements.lock
	@touch $@

test-slow: $(READY) $(PEERS)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

verify: $(READY)
	$(BIN)/grader verify --mutants $(dir $(wildcard specs/*/assignment.toml))

# About 45 minutes. It needs GRADER_DATA, Chromium and a Java development kit, and fetches the peers.
BENCHMARKS := duce_class notebook_class start_up course mutants scale commands j48 duce_search abduction ripper boolean qualitative
bench: $(READY)
	@for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python benchmarks/$$name.py || exit; done

# Run it after changing a docstring of the authoring interface.
docs: $(READY)
	$(BIN)/python docs/make_api.py

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --group dev --universal --python-version 3.11 --no-annotate --quiet \
		--custom-compile-command "make lock" --output-file requirements.lock
