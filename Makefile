PREFIX ?= $(HOME)/.local
SOURCES := main.ts deno.json $(shell find lib tools -type f)

.PHONY: build test test-hosts check fmt docs install clean
.DELETE_ON_ERROR:

build: dist/magus

include tools/toolchain.mk

dist/magus.js: $(SOURCES) $(ROUTE)
	"$(DENO)" run --no-config --allow-all tools/bundle.ts $@ $(FLAVOUR) $(IMPORTS)

dist/magus: dist/magus.js
	$(call compile,$<,$@)

# TESTS narrows the run: make test TESTS=tests/shell_test.ts
test: build
	"$(DENO)" test $(IMPORTS) --no-check --allow-all --parallel --ignore=tests/hosts $(or $(TESTS),tests)

test-hosts: build
	"$(DENO)" test $(IMPORTS) --no-check --allow-all $(or $(TESTS),tests/hosts)

check:
	"$(DENO)" fmt --check
	"$(DENO)" lint
	"$(DENO)" check $(IMPORTS) main.ts tools/*.ts

fmt:
	"$(DENO)" fmt --quiet

docs:
	"$(DENO)" run $(IMPORTS) --allow-all tools/write_docs.ts

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 dist/magus "$(DESTDIR)$(PREFIX)/bin/magus"

clean:
	rm -rf dist .tools/mirror
