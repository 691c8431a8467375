# Each target sets up what it needs, in $(VENV).
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
# Only what is imported gets compiled, and it must be kept for the next process.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-full test-lowest test-all lint docs generate keep-examples bench oracles

demo: $(VENV)/.base
	$(BIN)/boardrace play snakes-and-ladders --auto
	$(BIN)/boardrace play ludo --auto

test: $(VENV)/.test
	$(BIN)/python -m pytest -q -n auto --maxprocesses 4 --dist loadgroup $(ARGS)

test-full:
	$(MAKE) test ARGS="-m 'not every_extra and not full_count' --hypothesis-profile=full $(ARGS)"

# The lowest versions go in a folder of their own, ahead of the environment's.
test-lowest: $(VENV)/.test
	$(INSTALL) --upgrade --target $(VENV)/lowest $$($(BIN)/python -c "import tomllib; \
		print(*(r.replace('>=', '==') for r in tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies']))")
	PYTHONPATH="$(abspath $(VENV))/lowest" $(MAKE) test

test-all: test-lowest
	$(MAKE) test ARGS="-m 'every_extra or full_count'"
	for version in 3.11 3.12 3.13 3.14; do \
		$(MAKE) test-full PYTHON=python$$version VENV=.venv-$$version || exit 1; done

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

docs: $(VENV)/.docs
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/mkdocs build --strict

generate: $(VENV)/.test
	$(BIN)/python -m tools.catalogs
	$(BIN)/python -m tools.generate_docs

# At a release: its examples become the ones that must keep working.
keep-examples: $(VENV)/.base
	$(BIN)/python -m tools.keep_examples

# The peers get an environment of their own, as pgx installs a package that is called `tests`.
bench:
	$(MAKE) .venv-bench/.bench VENV=.venv-bench
	for script in speed bulk costs strength exact_ludo; do \
		.venv-bench/bin/python tools/benchmarks/$$script.py || exit 1; done

# Racket is not on PyPI. Where it is missing, Debian's package is installed.
oracles: $(VENV)/.oracles
	command -v racket >/dev/null || { $(AS_ROOT) apt-get update && $(AS_ROOT) apt-get install -y racket; }
	$(BIN)/python -m tools.oracles $(ARGS)

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) "pip>=25.1"
	$(INSTALL) -e .
	touch $@

$(VENV)/.test $(VENV)/.bench: $(VENV)/.base
	$(INSTALL) -e ".[all]" --group $(subst .,,$(@F))
	touch $@

$(VENV)/.lint $(VENV)/.docs $(VENV)/.oracles: $(VENV)/.base
	$(INSTALL) --group $(subst .,,$(@F))
	touch $@
