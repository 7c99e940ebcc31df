# make test                    everything but the browser, under AddressSanitizer and UBSan
# make unit FILTER='sort/*'    some of the Criterion tests
# make test-threads            the engine under ThreadSanitizer
# make test-spreadsheet        workbooks and pastes through LibreOffice

.PHONY: test unit test-threads test-spreadsheet

SANITIZERS := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
$(eval $(call variant,sanitized,$$(CC),$$(SANITIZERS)))

TEST_SOURCES := $(sort $(wildcard tests/support/*.c) $(shell find tests -name '*_test.c'))
TEST_OBJECTS := $(TEST_SOURCES:%.c=build/sanitized/%.o)
# Criterion's macros trip these.
$(TEST_OBJECTS): OBJECT_FLAGS := -O0 -Wno-pedantic -Wno-conversion -Wno-cast-qual -Wno-format-nonliteral

build/sanitized/run-tests: $(TEST_OBJECTS) $(call objects,sanitized)
	@echo "Linking $@"
	@$(CC) -pthread $(SANITIZERS) $(LDFLAGS) $^ $(LIBRARIES) -lcriterion -ljansson -o $@

# What the tests start, beside the program.
TEST_PROGRAMS += build/sanitized/decant

# The fault and memory tests take the plain build too. A filtered run spares itself that link,
# unless it is given PLAIN=1.
ifneq ($(if $(FILTER),$(PLAIN),1),)
TEST_PROGRAMS += build/decant build/faults/writes.so build/faults/allocations.so
endif

build/faults/%.so: tests/support/faults/%.c tests/support/faults/fault.h
	@mkdir -p $(@D)
	@$(CC) $(BASE_FLAGS) -U_FORTIFY_SOURCE -shared -fPIC $< -o $@

# Without abort_on_error a leak is printed but passes. A run of no tests would pass too.
unit:
	@+$(SUBMAKE) build/sanitized/run-tests $(TEST_PROGRAMS)
	@ASAN_OPTIONS=abort_on_error=1 PROJECT='$(CURDIR)' timeout 3000 build/sanitized/run-tests \
	    -j$(JOBS) $(if $(FILTER),--filter '$(FILTER)') >build/tests.log 2>&1; status=$$?; \
	    cat build/tests.log; [ $$status = 0 ] && grep -q 'Tested: [1-9]' build/tests.log && \
	    ! grep -q -E 'Sanitizer|crashed during' build/tests.log

$(eval $(call variant,threads,$$(CC),-O1 -g -fsanitize=thread))

test-threads: build/threads/decant
	@tests/pipeline/engine/threads.sh $<

test:
	@scripts/setup build test
	@+$(SUBMAKE) unit
	@+$(SUBMAKE) test-threads

test-spreadsheet: build/decant
	@scripts/setup test spreadsheet
	@folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && cd "$$folder" && \
	    PATH='$(CURDIR)/build':/usr/bin:"$$PATH" \
	    python3 '$(CURDIR)/tests/pipeline/data/workbook_oracle.py' --libreoffice
