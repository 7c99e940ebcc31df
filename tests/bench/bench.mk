# make bench    times decant beside Polars, duckdb, qsv and mlr, where they are installed

.PHONY: bench

build/bench/%: tests/bench/%.c tests/bench/pick.h
	@mkdir -p $(@D)
	@$(CC) -O2 -I. $< -o $@

bench:
	@scripts/setup build test
	@+$(SUBMAKE) build/decant build/bench/clocks build/bench/groups build/bench/messy
	@tests/bench/run build/decant build/bench

# make bench-page    times choosing a step and lighting a row, in Chromium

.PHONY: bench-page

bench-page:
	@scripts/setup build browser
	@+$(SUBMAKE) build/decant
	@node tests/bench/page.js

# make bench-suggest                   how often suggest finds a hidden phrase
# make bench-suggest PHRASES=tuning    the same on the phrases that may be tuned on

.PHONY: bench-suggest

PHRASES ?= held-out

bench-suggest:
	@scripts/setup build test
	@+$(SUBMAKE) build/decant
	@python3 -B tests/bench/suggest/bench.py build/decant tests/bench/suggest/$(PHRASES).txt --repeats 4
