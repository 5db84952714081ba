PYTHON ?= python3
FIREFOX ?= firefox
BIN := .venv/bin
# tests/conftest.py groups the tests and puts them in order.
PYTEST := $(BIN)/pytest -q -n auto --dist loadgroup --no-loadscope-reorder
QUICK := -m "not slow and not thorough"

.PHONY: demo test quick thorough firefox lint lowest benchmarks

demo: .venv/.installed
	$(BIN)/cardodds ask "How often does jack-ten flop top pair?" --explain
	$(BIN)/cardodds ask "How often does somebody have a blitz in sheepshead?"
	$(BIN)/cardodds ask "60 cards, 24 lands. Chance of at least 3 lands by turn 3 on the draw?"
	$(BIN)/cardodds ask "count(set(p, flop) for p in players) >= 2" --players 2..11
	$(BIN)/cardodds ask "top_pair(hero, flop) by ranks(hero) given not paired(hero)"
	$(BIN)/cardodds ask "lead(hero) given category(hero) is two_pair" --game draw
	$(BIN)/cardodds equity AhAs KdKc

test: .venv/.dev
	$(PYTEST)

quick: .venv/.dev
	$(PYTEST) $(QUICK)

thorough: .venv/.dev
	$(PYTEST) -m thorough

firefox: .venv/.dev .venv/playwright-for-firefox
	CARDODDS_FIREFOX=$(FIREFOX) CARDODDS_REQUIRE_BROWSER=1 PYTHONPATH=.venv/playwright-for-firefox \
		$(BIN)/pytest -q tests/web/test_browser*.py

# Playwright 1.66 opens each page with a command that Firefox 157 does not have.
.venv/playwright-for-firefox: | $(BIN)/pip
	$(BIN)/pip install -q --target $@ "playwright==1.58.*"

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# The quick tests, with each dependency at the lower bound that pyproject.toml gives it.
lowest: | $(BIN)/pip
	$(BIN)/pip install -q uv
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install -q --python .venv/lowest --resolution lowest-direct -e ".[dev]"
	.venv/lowest/bin/pytest -q $(QUICK)

benchmarks: .venv/.peers
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/counting.py
	$(BIN)/python benchmarks/study.py
	$(BIN)/python benchmarks/plays.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	touch $@

.venv/.dev .venv/.peers: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e ".[$*]"
	touch $@
