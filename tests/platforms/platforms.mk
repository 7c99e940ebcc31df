# make test-platforms    builds with clang and no warnings, and solves the clock puzzle with that; runs the
#                        NEON path under qemu; then checks the source against the headers of macOS and musl

.PHONY: test-platforms

$(eval $(call variant,clang,clang,-O0 -Werror))

# Zig's package is fetched only for its copies of those headers.
LIBC_HEADERS := build/conda/zig/lib/zig/libc/include
$(LIBC_HEADERS):
	@scripts/conda-package zig=0.13.0 build/conda/zig

build/arm64/marks-check: tests/platforms/marks_check.c $(wildcard pipeline/base/platform/marks.*)
	@mkdir -p $(@D)
	@aarch64-linux-gnu-gcc -std=c11 -D_GNU_SOURCE -I. -O2 -static $(WARNINGS) -Werror $(filter %.c,$^) -o $@

test-platforms:
	@scripts/setup build platforms
	@+$(SUBMAKE) build/clang/decant PICOSAT=no
	@build/clang/decant check configs/pandora-isbn.yaml 2>&1 | grep -q 'built without it'
	@+$(SUBMAKE) build/clang/decant build/arm64/marks-check $(LIBC_HEADERS)
	@qemu-aarch64 build/arm64/marks-check
	@build/clang/decant test configs/game-and-watch.yaml
	@FLAGS='$(BASE_FLAGS) $(WARNINGS) -Werror' JOBS=$(JOBS) tests/platforms/compile $(LIBC_HEADERS) $(SOURCES)
