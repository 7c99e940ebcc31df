# make         builds build/decant, and installs nothing
# make demo    installs what is missing, builds, and solves the clock puzzle
# make test    installs what is missing, and runs the tests
# The other targets are in make/, a file for each job.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all demo docs clean FORCE

CFLAGS ?= -O2 -g -flto=auto
BASE_FLAGS := -std=c11 -D_GNU_SOURCE -pthread -I.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes \
            -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wundef -Wvla
LIBRARIES := -Wl,--as-needed -lcsv -lyaml -lpcre2-8 -lgmp -lxxhash -lutf8proc -ljansson \
             -lpicosat -ldl -lm
JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
SUBMAKE := $(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))

MAIN := pipeline/cli/main.c
SOURCES := $(sort $(shell find pipeline stages -name '*.c' ! -path '*/tools/*'))
FAMILIES := $(notdir $(patsubst %/,%,$(wildcard stages/*/)))

# Source that the build writes. A file in make/sources/ adds its own, with the rule for it.
GENERATED := build/generated/build_hash.c
include $(wildcard make/sources/*.mk)

# $(call objects,VARIANT): the program's objects, but for main.
objects = $(patsubst %.c,build/$(1)/%.o,$(filter-out $(MAIN),$(SOURCES)) $(GENERATED))

# $(eval $(call variant,NAME,COMPILER,FLAGS)): rules for build/NAME/decant and its objects.
define variant
build/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@$(2) $$(BASE_FLAGS) $$(WARNINGS) $$(CPPFLAGS) $(3) $$(OBJECT_FLAGS) -MMD -MP -c $$< -o $$@
build/$(1)/decant: $$(call objects,$(1)) build/$(1)/$$(MAIN:.c=.o)
	@echo "Linking $$@"
	@$(2) -pthread $(3) $$(LDFLAGS) $$^ $$(LIBRARIES) -o $$@
-include $$(shell find build/$(1) -name '*.d' 2>/dev/null)
endef

$(eval $(call variant,release,$$(CC),$$(CFLAGS)))

all:
	@+$(SUBMAKE) build/decant

build/decant: build/release/decant
	@cp $< $@.part && mv $@.part $@

demo:
	@scripts/setup build
	@+$(SUBMAKE) build/decant
	build/decant run configs/game-and-watch.yaml

# Reuse depends on the build, which is known by the content of its source. The file is replaced
# only when the hash differs, so that an idle make links nothing.
build/generated/build_hash.c: FORCE
	@mkdir -p $(@D)
	@printf '#include "pipeline/base/version.h"\nconst char decant_build[] = "%.32s";\n' \
	    "$$(find pipeline stages -type f | LC_ALL=C sort | xargs cat | sha256sum)" >$@.part
	@if cmp -s $@.part $@; then rm $@.part; else mv $@.part $@; fi

# The reference pages, from the descriptors.
docs:
	@+$(SUBMAKE) build/sanitized/decant
	@build/sanitized/decant generate markdown >docs/commands.md
	@for family in $(FAMILIES); do \
	    build/sanitized/decant stages --markdown $$family >docs/stages/$$family.md || exit 1; \
	done

clean:
	rm -rf build

include $(wildcard make/*.mk)
