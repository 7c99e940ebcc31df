# make fuzz                        each target in tests/fuzz/ for ten minutes, under the sanitizers
# make fuzz-csv FUZZ_SECONDS=60    one of them
# What a target learns is kept in build/corpus/. A failing input is saved as build/crash-*.

.PHONY: fuzz

FUZZ_SECONDS ?= 600
FUZZ_FLAGS := -O1 -g -w -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SEEDS_csv := samples
FUZZ_SEEDS_expression := tests/fuzz/expressions
FUZZ_SEEDS_job := configs
$(eval $(call variant,fuzz,clang,$$(FUZZ_FLAGS)))

build/fuzz/fuzz-%: build/fuzz/tests/fuzz/%_fuzz.o $(call objects,fuzz)
	@clang -pthread $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(LIBRARIES) -o $@
.PRECIOUS: build/fuzz/fuzz-% build/fuzz/%.o

fuzz-%: build/fuzz/fuzz-%
	@mkdir -p build/corpus/$*
	$< build/corpus/$* $(FUZZ_SEEDS_$*) -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=20 \
	    -artifact_prefix=build/ -verbosity=0 -print_final_stats=1 \
	    $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict))

fuzz:
	@scripts/setup build fuzz
	@+$(SUBMAKE) $(FUZZ_TARGETS:%=fuzz-%)
