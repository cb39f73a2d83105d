PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal
TYPES := build/types/limitcheck
SHOW_TYPES = echo "$(CURDIR)/build/types" >"$$($(BIN)/python -c 'import site; print(site.getsitepackages()[0])')/limitcheck-types.pth"
SOURCE := spec strategies checkers cli $(filter-out %/__pycache__,$(wildcard api/*))

.PHONY: verify test test-slow prove lint thorough bench mutation

verify: .venv/.base  ## Check every claim of the papers
	$(BIN)/limitcheck verify

test: .venv/.test  ## Run the quick tests
	$(PYTEST)

test-slow: .venv/.test  ## Run the other tests: every claim, the browser, and Lean if it is installed
	$(PYTEST) --slow -m 'slow or lean'

prove: .venv/.base  ## Check every claim, and have Lean check the proofs for all classes
	$(BIN)/limitcheck verify --lean

lint: .venv/.lint  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/types $(BIN)/lint-imports

thorough: .venv/.test  ## Wider scopes, and many more generated cases
	$(BIN)/limitcheck verify --thorough
	$(PYTEST) --thorough

bench: .venv/.bench  ## Compare the engines with general solvers
	$(BIN)/python benchmarks/run.py

mutation: .venv/.test .venv/.mutation  ## Measure the tests by mutating the source
	$(BIN)/python benchmarks/mutation.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/python $(TYPES)
	$(INSTALL) --editable .
	$(SHOW_TYPES)
	touch $@

.venv/.test .venv/.lint .venv/.bench .venv/.mutation: .venv/.%: pyproject.toml | $(BIN)/python $(TYPES)
	$(INSTALL) --editable '.[$*,report,experiments,cluster]'
	$(SHOW_TYPES)
	touch $@

# Type checkers cannot follow an editable install of these folders, so link them in on the path.
$(TYPES): api
	rm -rf $@
	mkdir -p $@
	ln -s $(addprefix ../../../,$(SOURCE)) $@
