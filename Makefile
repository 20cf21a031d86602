PYTHON ?= python3
BIN := .venv/bin
LOWEST_PYTHON ?= $(BIN)/python
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: run admin compiled test test-services test-lowest lint bench par-table published faults fuzz

run: .venv/run.installed
	$(BIN)/hanoi serve $(ARGS)

admin: .venv/run.installed
	$(BIN)/hanoi createsuperuser

# Tests start many servers, and each would compile the source again where Python is told to write no bytecode.
compiled: .venv/dev.installed
	$(BIN)/python -m compileall -q games hanoi_site leaderboard

test: .venv/browser.installed compiled
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder -m "not services" $(ARGS)

# The database and live tests again, on PostgreSQL and Redis, with those that need several workers or nginx.
test-services: compiled
	$(BIN)/python -m tests.harness.services $(BIN)/pytest -n 2 --dist loadfile tests \
		--ignore tests/hanoi --ignore tests/browser $(ARGS)

# A smoke test on the oldest version of each library that pyproject.toml allows.
test-lowest: .venv/ready
	$(LOWEST_PYTHON) -m venv --clear .venv/lowest
	$(BIN)/python -m tests.lowest > .venv/lowest/pins.txt
	.venv/lowest/bin/python -m pip install --quiet --disable-pip-version-check -r .venv/lowest/pins.txt
	.venv/lowest/bin/python -m pytest tests/accounts tests/races/test_ratings.py tests/site/test_hosting.py \
		tests/site/test_limits.py tests/leaderboard/test_submitting.py tests/groups/test_grades.py \
		tests/puzzles/test_judging.py tests/hanoi/test_reader.py tests/hanoi/test_reader_shapes.py \
		tests/hanoi/test_reader_folded.py $(ARGS)

lint: .venv/dev.installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	npx prettier --check "**/*.js"
	npx tsc

bench: .venv/browser.installed .venv/bench.installed
	$(BIN)/python -m benchmarks $(ARGS)

par-table: .venv/run.installed
	$(BIN)/python -m benchmarks.par_table

published: .venv/run.installed
	$(BIN)/python -m benchmarks.published $(ARGS)

faults: .venv/dev.installed
	$(BIN)/python -m benchmarks.faults $(ARGS)

fuzz: .venv/dev.installed .venv/fuzz.installed
	for target in log url message; do $(BIN)/python -m tests.fuzz $$target -max_total_time=60 || exit 1; done

# What a failed first run leaves behind has no pip, or too old a Python, and is made again.
.venv/ready:
	@$(BIN)/python -c 'import pip; $(IS_RECENT)' 2>/dev/null || { \
		$(PYTHON) -c '$(IS_RECENT)' \
			|| { echo "This needs Python 3.11 or later. Install one, and name it: make PYTHON=python3.12" >&2; exit 1; }; \
		$(PYTHON) -m venv --clear .venv \
			|| { echo "This needs Python's venv module. On Debian or Ubuntu: apt install python3-venv" >&2; exit 1; }; \
	}
	@touch $@

.venv/%.installed: requirements/%.txt | .venv/ready
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $< -e .
	touch $@

.venv/browser.installed: .venv/dev.installed
	command -v chromium-headless-shell || command -v chromium || command -v chromium-browser \
		|| command -v google-chrome || $(BIN)/playwright install chromium
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
