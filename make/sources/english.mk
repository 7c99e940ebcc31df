# The English model: SCOWL's word lists, compiled by a tool of ours and linked in as data.

SCOWL ?= /usr/share/dict/scowl
GENERATED += build/generated/english_model.c

MODEL_TOOLS := pipeline/english/tools
MODEL_SOURCES := $(MODEL_TOOLS)/compile_model.c \
                 $(addprefix pipeline/english/,cost.c dictionary.c ngrams.c symbols.c)
MODEL_HEADERS := $(addprefix pipeline/english/,cost.h dictionary.h model.h ngrams.h symbols.h)

# Of pipeline/base, only the folding of accents can change the model.
build/tools/compile-model: $(MODEL_SOURCES) $(MODEL_HEADERS) pipeline/base/unicode.c
	@mkdir -p $(@D)
	@$(CC) $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) -O1 -ffunction-sections -Wl,--gc-sections \
	    $(LDFLAGS) $(MODEL_SOURCES) $(wildcard pipeline/base/*.c) $(LIBRARIES) -o $@

build/generated/english.model: build/tools/compile-model $(MODEL_TOOLS)/common-words.txt \
                               $(wildcard $(SCOWL)/english-*)
	@mkdir -p $(@D)
	@echo "Compiling the English model"
	@$< $(SCOWL) $(MODEL_TOOLS)/common-words.txt >$@.part && mv $@.part $@

build/generated/english_model.c: $(MODEL_TOOLS)/embed_model.c build/generated/english.model
	@cp $< $@

# Link-time optimisation cannot see a symbol that is defined in assembly.
%/generated/english_model.o: OBJECT_FLAGS := -fno-lto
