PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALLED = $(VENV)/.installed

.PHONY: demo test lint install messages pins bench

demo: $(INSTALLED)
	$(BIN)/cltc demo

# A site's workers run at the lowest priority, and tests at a higher one would starve those that they wait for.
test: $(INSTALLED)
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 nice -n 19 \
		$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder -ra $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

install: $(INSTALLED)

# Installing also compiles the translations.
$(INSTALLED): pyproject.toml constraints.txt $(wildcard locale/*/LC_MESSAGES/*.po)
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,ja]'
	touch $@

# Needs gettext.
messages: $(INSTALLED)
	$(BIN)/python manage.py makemessages --locale zh_Hans

# Needs uv.
pins:
	uv pip compile pyproject.toml --extra dev --extra ja --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks
