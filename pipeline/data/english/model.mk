# The English model: three sources, compiled by a tool of ours and linked in as data.

SCOWL ?= /usr/share/dict/scowl
SPHINX ?= /usr/share/pocketsphinx/model/en-us/en-us.lm.bin
WORDNET ?= /usr/share/wordnet
ENGLISH := pipeline/data/english
EMBEDDERS += $(ENGLISH)/model.c
EMBEDDED += build/generated/english.model

MODEL_SOURCES := $(wildcard $(ENGLISH)/tools/*.c) \
                 $(addprefix $(ENGLISH)/,cost.c dictionary.c ngrams.c pairs.c symbols.c)

# Of pipeline/base, only the folding of accents can change the model.
build/tools/compile-model: $(MODEL_SOURCES) $(wildcard $(ENGLISH)/tools/*.h) $(ENGLISH)/model.h \
                           $(wildcard $(MODEL_SOURCES:.c=.h)) pipeline/base/unicode.c
	@mkdir -p $(@D)
	@$(CC) $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) -O1 $(LDFLAGS) $(MODEL_SOURCES) \
	    $(wildcard pipeline/base/*.c pipeline/base/platform/*.c) $(LIBRARIES) -lm -o $@

# The source archive has the model already, and so needs none of its sources.
ifneq ($(wildcard english.model),)
build/generated/english.model: english.model
	@mkdir -p $(@D)
	@cp $< $@
else
build/generated/english.model: build/tools/compile-model \
                               $(wildcard $(SCOWL)/english-* $(SPHINX) $(WORDNET)/index.*)
	@mkdir -p $(@D)
	@echo "Compiling the English model"
	@$< $(SCOWL) $(SPHINX) $(WORDNET) >$@.part && mv $@.part $@
endif
