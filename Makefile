# make         builds build/decant, and installs nothing
# make demo    installs what is missing, builds, and solves the clock puzzle
# make test    installs what is missing, and runs the tests
# Other targets are in the .mk files that this includes, each beside what it builds.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all demo docs clean FORCE

include pipeline/base/platform/platform.mk

CFLAGS ?= -O2 -g $(OPTIMISATION)
BASE_FLAGS := -std=c11 -pthread -I. $(PLATFORM_FLAGS)
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wstrict-prototypes \
            -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wundef -Wvla
JOBS := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
SUBMAKE := $(MAKE) --no-print-directory $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))

MAIN := pipeline/ui/commands/main.c
SOURCES := $(sort $(shell find pipeline stages -name '*.c' ! -path '*/english/tools/*'))
FAMILIES := $(filter-out shared extractions,$(notdir $(patsubst %/,%,$(wildcard stages/*/))))

# $(call objects,VARIANT): the program's objects, but for main.
objects = $(patsubst %.c,build/$(1)/%.o,$(filter-out $(MAIN),$(SOURCES)) build/generated/build_hash.c)

# $(eval $(call variant,NAME,COMPILER,FLAGS)): rules for build/NAME/decant and its objects.
define variant
build/$(1)/%.o: %.c
	@mkdir -p $$(@D)
	@$(2) $$(BASE_FLAGS) $$(WARNINGS) $$(CPPFLAGS) $(3) $$(OBJECT_FLAGS) -MMD -MP -c $$< -o $$@
build/$(1)/decant: $$(call objects,$(1)) build/$(1)/$$(MAIN:.c=.o)
	@echo "Linking $$@"
	@$(2) -pthread $(3) $$(LDFLAGS) $$^ $$(LIBRARIES) -o $$@
$$(EMBEDDERS:%.c=build/$(1)/%.o): OBJECT_FLAGS := -fno-lto
$$(EMBEDDERS:%.c=build/$(1)/%.o): $$(EMBEDDED)
build/$(1)/stages/puzzles/solver.o: build/generated/picosat
-include $$(shell find build/$(1) -name '*.d' 2>/dev/null)
endef

# Each of these adds to EMBEDDERS, the sources that use EMBED_FILE, and to the files EMBEDDED.
include pipeline/data/english/model.mk pipeline/data/reference/tables.mk pipeline/ui/page/assets.mk

$(eval $(call variant,release,$$(CC),$$(CFLAGS)))

all:
	@+$(SUBMAKE) build/decant

build/decant: build/release/decant
	@cp $< $@.part && mv $@.part $@

demo:
	@scripts/setup build
	@+$(SUBMAKE) build/decant
	build/decant run configs/game-and-watch.yaml

# Reuse depends on the build, which is known by its source and its English model. The file is
# replaced only when the hash differs, so that an idle make links nothing.
build/generated/build_hash.c: build/generated/english.model FORCE
	@mkdir -p $(@D)
	@printf '#include "pipeline/base/version.h"\nconst char decant_build[] = "%.32s";\n' \
	    "$$(find pipeline stages $< -type f | LC_ALL=C sort | xargs cat | $(SHA256))" >$@.part
	@if cmp -s $@.part $@; then rm $@.part; else mv $@.part $@; fi

# The reference pages, from the descriptors.
docs: all
	@build/decant generate markdown >docs/commands.md
	@build/decant generate diagnostics >docs/diagnostics.md
	@for family in $(FAMILIES); do \
	    build/decant stages --markdown $$family >docs/stages/$$family.md || exit 1; \
	done

clean:
	rm -rf build

# So that the solvers are compiled again when PicoSAT comes or goes.
build/generated/picosat: FORCE
	@mkdir -p $(@D)
	@[ "$$(cat $@ 2>/dev/null)" = $(PICOSAT) ] || echo $(PICOSAT) >$@

include $(sort $(shell find scripts tests -name '*.mk'))
