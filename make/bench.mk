# make bench    times decant beside duckdb, qsv and mlr, where they are on the PATH

.PHONY: bench

build/bench/clocks: tests/bench/clocks.c
	@mkdir -p $(@D)
	@$(CC) -O2 $< -o $@

bench:
	@scripts/setup build test
	@+$(SUBMAKE) build/decant build/bench/clocks
	@tests/bench/run build/decant build/bench/clocks
