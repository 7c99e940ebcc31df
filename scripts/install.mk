# make install        the program, its manual, completion, examples and schema, under PREFIX
# make uninstall      removes them again; both honour DESTDIR
# make deb            a Debian package, in build/
# make dist           a source archive, in build/
# make test-install   installs from a package, an archive and a clone, and runs what they give

.PHONY: install uninstall deb dist test-install

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define DECANT_VERSION "\(.*\)"/\1/p' pipeline/base/version.h)

# Debian's zsh looks in one folder for a local completion, and in another for a package's.
ZSH_COMPLETIONS ?= share/zsh/site-functions

# What `decant generate` writes, as KIND:PATH under the prefix.
DESCRIPTIONS = man:share/man/man1/decant.1 \
               bash:share/bash-completion/completions/decant \
               zsh:$(ZSH_COMPLETIONS)/_decant \
               fish:share/fish/vendor_completions.d/decant.fish \
               schema:share/decant/job.schema.json

expand_home = $(if $(filter ~ ~/%,$(firstword $(1))),$(patsubst ~%,$(HOME)%,$(1)),$(1))

# The recipes take this from the environment, so that no character in it needs quoting. Only
# bash expands the ~ in PREFIX=~/.local, so that is done here.
install uninstall: export ROOT = $(call expand_home,$(DESTDIR))$(call expand_home,$(PREFIX))

# $(call put,MODE,FILE,PATH): as `install -D`, which macOS lacks.
put = (umask 022 && mkdir -p "$$(dirname "$$ROOT/$(3)")") && install -m $(1) "$(2)" "$$ROOT/$(3)"

# $(call copy_tree,FOLDER,PATHS): installs them under FOLDER, whatever the umask was.
copy_tree = find $(2) -name out -type d -prune -o -type f -print | while IFS= read -r file; do \
	    $(call put,$$([ -x "$$file" ] && echo 755 || echo 644),$$file,$(1)/$$file) || exit 1; \
	done

install: all
	@$(call put,755,build/decant,bin/decant)
	@for entry in $(DESCRIPTIONS); do \
	    build/decant generate "$${entry%%:*}" >build/description && \
	    $(call put,644,build/description,$${entry#*:}) || exit 1; \
	done; rm build/description
	@$(call copy_tree,share/decant,configs samples)
	@$(call copy_tree,share/doc/decant,LICENSE README.md CHANGELOG.md docs)
	@echo "Installed $$ROOT/bin/decant"

# Only what install puts there goes: a job or a run that someone kept among the examples stays.
remove_tree = find $(2) -type f | while IFS= read -r file; do \
	    rm -f "$$ROOT/$(1)/$$file" || exit 1; \
	done; \
	[ ! -d "$$ROOT/$(1)" ] || find "$$ROOT/$(1)" -type d -empty -delete

uninstall:
	@rm -f "$$ROOT/bin/decant"
	@for entry in $(DESCRIPTIONS); do rm -f "$$ROOT/$${entry#*:}" || exit 1; done
	@$(call remove_tree,share/decant,configs samples)
	@$(call remove_tree,share/doc/decant,LICENSE README.md CHANGELOG.md docs)
	@echo "Removed $$ROOT/bin/decant"

deb:
	@scripts/setup build package
	@rm -rf build/package
	@$(MAKE) --no-print-directory install DESTDIR=build/package/root PREFIX=/usr \
	    ZSH_COMPLETIONS=share/zsh/vendor-completions
	@scripts/make-deb build/package $(VERSION)

# Named parts and not git's list, so that it works in an unpacked archive too.
DISTRIBUTED := Makefile LICENSE $(wildcard *.md .ci .clang-* .gitignore .gitattributes) \
               scripts pipeline stages configs samples docs tests
ARCHIVE := build/decant-$(VERSION).tar.gz

dist: build/generated/english.model
	@tar --create --gzip --file $(ARCHIVE).part --sort=name --owner=0 --group=0 --numeric-owner \
	    --mode=go-w,a+rX --transform 's|^|decant-$(VERSION)/|S' --exclude=out $(DISTRIBUTED) \
	    --directory build/generated english.model
	@mv $(ARCHIVE).part $(ARCHIVE)
	@echo "Wrote $(ARCHIVE)"

test-install:
	@scripts/setup build package
	@tests/install/run
