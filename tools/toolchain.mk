# Defines DENO, IMPORTS (the flags that pick the dependencies), ROUTE (a file that whatever uses
# IMPORTS depends on), TARGETS (what a release is built for) and compile (bundle, output, flags).

export DENO_NO_UPDATE_CHECK := 1
DENO := $(shell tools/find_deno.sh)
ifeq ($(DENO),)
$(error Deno 2.9 is not on PATH and could not be fetched)
endif

# The answer is kept, so that a later build works offline. `make clean` forgets it.
ifndef MIRROR
MIRROR := $(shell mkdir -p .tools; [ -s .tools/mirror ] || \
  "$(DENO)" run --no-config --allow-net tools/needs_mirror.ts >.tools/mirror; cat .tools/mirror)
ifeq ($(MIRROR),1)
$(info Deno's own hosts did not answer, so this is a mirror build (MIRROR=1): see docs/building.md)
endif
endif

# --allow-run is not narrowed to git: Deno refuses a narrowed one when LD_LIBRARY_PATH is set.
PERMISSIONS := --no-prompt --allow-read --allow-write --allow-env --allow-run

# A call is over in milliseconds, so V8 is told to put off work that only pays in a long run:
# collecting garbage, compiling regular expressions to machine code, and profiling functions.
SHORT_RUN := --min-semi-space-size=8,--no-compilation-cache,--no-regexp-peephole-optimization
SHORT_RUN := $(SHORT_RUN),--regexp-tier-up-ticks=20,--invocation-count-for-feedback-allocation=40
# The first batch of functions that V8 compiles to machine code costs 4 ms, so a call ends before it.
SHORT_RUN := $(SHORT_RUN),--baseline-batch-compilation-threshold=65536
# Once a large call does collect garbage, it does so soon enough to stay near what it needs.
SHORT_RUN := $(SHORT_RUN),--max-semi-space-size=8,--heap-growing-percent=25
# Optimising QuickJS's WebAssembly would take longer than all the rest of a call.
SHORT_RUN := $(SHORT_RUN),--liftoff-only
# The first call compiles every function, so that the code cache holds them all.
V8_FLAGS := --no-lazy,$(SHORT_RUN)
# Deno 1.41 has no code cache. It compiles what each call runs, and these make that cheaper.
MIRROR_V8_FLAGS := $(SHORT_RUN),--no-ignition-reo,--no-rehash-snapshot,--no-verify-snapshot-checksum
MIRROR_V8_FLAGS := $(MIRROR_V8_FLAGS),--wasm-lazy-validation

ROUTE := dist/.route

ifeq ($(MIRROR),1)
FLAVOUR := mirror
IMPORTS := --import-map .tools/import_map.json --lock tools/mirror/deno.lock
TARGETS := $(shell "$(DENO)" eval --no-config 'console.log(Deno.build.target)')
compile = tools/mirror/compile.sh $(1) $(2) --v8-flags=$(MIRROR_V8_FLAGS) $(PERMISSIONS) $(3)
$(ROUTE): .tools/import_map.json
else
FLAVOUR := standard
IMPORTS :=
TARGETS := x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu \
  x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc
# Without --self-extracting the code cache is a file in the shared temp folder, and Deno runs what it
# finds there whoever wrote it. With it, the cache is beside the binary or in the user's own folder.
compile = "$(DENO)" compile --quiet --no-config --no-check --self-extracting \
  --v8-flags=$(V8_FLAGS) $(PERMISSIONS) --include dist/chunks/quickjs.bin $(3) --output $(2) $(1)
endif

# A script in place of the binary, so that a mirror build can be tested on the release's runtime.
ifdef DENO_RUN
compile = tools/write_launcher.sh $(1) $(2) "$(DENO)" --v8-flags=$(V8_FLAGS) $(PERMISSIONS)
endif

# Any other source of @std, such as a checkout of denoland/std.
ifdef IMPORT_MAP
IMPORTS := --import-map "$(IMPORT_MAP)" --no-lock
endif

.tools/import_map.json: deno.json tools/mirror/import_map.json tools/mirror/write_import_map.ts
	@mkdir -p $(@D)
	@"$(DENO)" run --no-config tools/mirror/write_import_map.ts >$@

# Switching route must rebuild, so the route is a file that changes only when it does.
$(ROUTE): always
	@mkdir -p $(@D)
	@route='$(FLAVOUR) $(IMPORTS) $(DENO_RUN)'; echo "$$route" | cmp -s - $@ || echo "$$route" >$@

.PHONY: always
