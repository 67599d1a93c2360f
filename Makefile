PREFIX ?= $(HOME)/.local
# Some shells pass PREFIX=~/apps on with its tilde.
DESTINATION = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

# Folders are listed too, so that removing a file rebuilds.
SOURCES := main.ts deno.json $(shell find lib tools)

# What is installed beside the binary, by its path from the prefix.
MANUAL := share/man/man1/magus.1
BASH_COMPLETION := share/bash-completion/completions/magus
ZSH_COMPLETION := share/zsh/site-functions/_magus
FISH_COMPLETION := share/fish/vendor_completions.d/magus.fish
SHARED := $(MANUAL) $(BASH_COMPLETION) $(ZSH_COMPLETION) $(FISH_COMPLETION)

# What a standard binary extracts into bin/.magus/ is named by a hash of 16 digits.
EXTRACTED := ????????????????

.PHONY: build test test-hosts test-windows fuzz bench check fmt docs install uninstall release clean
.DELETE_ON_ERROR:

build: dist/magus dist/v8-flags

# Removing things needs no Deno, and must be over before anything is built.
ifneq ($(filter-out clean uninstall,$(or $(MAKECMDGOALS),build)),)
include tools/toolchain.mk
endif
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

dist/magus.js: $(SOURCES) $(ROUTE)
	@rm -rf dist/chunks
	"$(DENO)" run $(IMPORTS) --allow-all tools/bundle.ts dist $(FLAVOUR) $(IMPORTS)

dist/v8-flags: tools/toolchain.mk
	@mkdir -p $(@D)
	echo '$(V8_FLAGS)' >$@

CHUNKS = $$(for chunk in dist/chunks/*.js; do echo --include $$chunk; done)

# Deno will not overwrite a binary that another version of it made. One that does not run is deleted.
dist/magus: dist/magus.js
	@rm -f $@
	$(call compile,$<,$@,$(CHUNKS))
	@$@ version </dev/null | grep -q '^magus '

dist/$(MANUAL): PRINTS := man
dist/$(BASH_COMPLETION): PRINTS := completion bash
dist/$(ZSH_COMPLETION): PRINTS := completion zsh
dist/$(FISH_COMPLETION): PRINTS := completion fish
$(SHARED:%=dist/%): dist/magus
	@mkdir -p $(@D)
	dist/magus $(PRINTS) >$@

TEST = "$(DENO)" test $(IMPORTS) --no-check --allow-all

# These take too long for every run, so only `make fuzz` has them.
SOAK_TESTS := $(shell find tests -name '*soak_test.ts')
NOT_EVERY_RUN := $(shell echo tests/real_hosts tests/windows $(SOAK_TESTS) | tr ' ' ,)

# TESTS narrows the run: make test TESTS=tests/state/trail_test.ts
test: build
	$(TEST) --parallel $(or $(TESTS),--ignore=$(NOT_EVERY_RUN) tests)

test-hosts: build
	$(TEST) $(or $(TESTS),tests/real_hosts)

# The mirror's @std/path knows only POSIX paths.
WINE ?= wine
test-windows: dist/magus.js
	$(if $(filter standard,$(FLAVOUR))$(IMPORT_MAP),,$(error A mirror build needs IMPORT_MAP for this: see docs/building.md))
	tools/test_windows.sh "$(WINE)" $< "$(PERMISSIONS)" $(or $(TESTS),tests/windows)

FUZZ_SCALE ?= 30
fuzz: build
	@seed=$(or $(FUZZ_SEED),$$(date +%s)); echo "To repeat this run: make fuzz FUZZ_SEED=$$seed"; \
	  FUZZ_SEED=$$seed FUZZ_SCALE=$(FUZZ_SCALE) \
	  $(TEST) --parallel 'tests/**/*fuzz_test.ts' $(SOAK_TESTS)

# The floor that the benchmark compares with: a program that does nothing, built the same way.
dist/empty: dist/magus
	@rm -f $@ && : >$@.js
	$(call compile,$@.js,$@)

# With BASELINE, another build's magus.js, only the two cold calls are compared.
bench: build $(if $(BASELINE),,dist/empty)
	"$(DENO)" run $(IMPORTS) --allow-all tests/bench/$(if $(BASELINE),baseline,main).ts \
	  "$(CORPUS)" "$(BASELINE)"

check: $(ROUTE)
	"$(DENO)" fmt --check
	"$(DENO)" lint
	"$(DENO)" check $(IMPORTS) main.ts tools/*.ts tools/release/*.ts

fmt:
	"$(DENO)" fmt --quiet

docs: $(ROUTE)
	"$(DENO)" run $(IMPORTS) --allow-all tools/write_docs.ts

# The binary is renamed into place, so that a hook which fires meanwhile never finds half of it.
# Its first run fills the code cache, while that folder can be written.
install: dist/magus $(SHARED:%=dist/%)
	mkdir -p "$(DESTINATION)/bin" $(foreach file,$(SHARED),"$(DESTINATION)/$(dir $(file))")
	install -m 755 dist/magus "$(DESTINATION)/bin/magus.new"
	"$(DESTINATION)/bin/magus.new" version
	mv -f "$(DESTINATION)/bin/magus.new" "$(DESTINATION)/bin/magus"
	for file in $(SHARED); do install -m 644 "dist/$$file" "$(DESTINATION)/$$file" || exit; done

uninstall:
	rm -f $(foreach file,bin/magus $(SHARED),"$(DESTINATION)/$(file)")
	rm -rf "$(DESTINATION)"/bin/.magus/$(EXTRACTED) "$(DESTINATION)"/bin/.magus/$(EXTRACTED).cache
	@rmdir "$(DESTINATION)/bin/.magus" 2>/dev/null || true

dist/targets/%/built: dist/magus.js
	@rm -rf $(@D) && mkdir -p $(@D)/bin
	$(call compile,$<,$(@D)/bin/magus,$(CHUNKS) $(if $(filter standard,$(FLAVOUR)),--target $*))
	@touch $@

dist/THIRD_PARTY_NOTICES.txt: dist/magus
	"$(DENO)" run --no-config --allow-all tools/release/notices.ts $(IMPORTS) >$@

# DOWNLOAD_BASE is the address that the files of dist/release/ will be published under.
release: $(TARGETS:%=dist/targets/%/built) $(SHARED:%=dist/%) dist/THIRD_PARTY_NOTICES.txt
	tools/release/pack.sh dist "$(DOWNLOAD_BASE)" $(TARGETS)

clean:
	rm -rf dist .tools/mirror
