import assert from "node:assert/strict";
import { assertCommands, commands, project, steps } from "./support.ts";

const MAKEFILE = `# A comment: with a colon
HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
OUT ?= dist
LATE = $(OUT)/$(NAME)
EARLY := $(OUT)
NAME = app
FLAGS := -a \\
    -b# no more
FLAGS += -c
override FIXED = kept
SOURCES = $(wildcard src/*.c)
include mk/more.mk

ifeq ($(OUT),dist)
  MODE = plain
else ifdef OUT
  MODE = other
else
  MODE = none
endif

define two_lines
@echo one $(1)
-echo two $(2)
endef

define rule_for
clean-$(1):
\trm -rf $(1)/$$(OUT)
endef
$(foreach part,api web,$(eval $(call rule_for,$(part))))

.PHONY: all values canned wipe
all: values | canned
values: ; echo $(LATE) $(EARLY) $(FLAGS) $(MODE) $(FIXED) $(HERE) $$HOME '#'
canned: NAME = inner
canned: wipe
\t$(call two_lines,a,$(NAME))
wipe:
\t$(RM) -r $(addprefix $(OUT)/,$(notdir $(SOURCES:.c=.o))) \\
\t  $(NAME)
ifneq (,$(findstring dist,$(OUT)))
\techo $(if $(VERBOSE),loud,quiet) $(or $(NONE),$(words a b))
endif
objects: $(patsubst src/%.c,$(OUT)/%.o,$(SOURCES)) one.txt .env
$(OUT)/%.o: src/%.c
\tcc -o $@ $< # $* $(@D)
one.txt two.txt: %.txt: src/a.c
\tcp $^ $*
.env:
\tcp example .env
twice::
\techo first
twice::
\techo second
%: common-% ;
`;

Deno.test("a makefile's steps are those that make -n prints", async () => {
  using box = project({
    Makefile: MAKEFILE,
    "mk/more.mk": ".DEFAULT_GOAL := all\ncommon-lint:\n\techo $@ $(MAKECMDGOALS)\n",
    "src/a.c": "",
    "src/b.c": "",
    ".env": "",
  });
  const lines = [
    "",
    "values OUT=x FIXED=y",
    "wipe VERBOSE=1",
    "clean-web wipe",
    "objects",
    "twice",
  ];
  for (const line of [...lines, "lint"]) {
    const found = (await steps(box, "make", line)).map(({ command }) => `${command}\n`).join("");
    assert.equal(found, await box.sh(`make -n ${line}`), line);
  }
  const forced = await commands(box, "make", ".env", { force: true });
  assert.deepEqual(forced, ["cp example .env"]);
});

Deno.test("what make would have to run or be told is unknown, and never empty", async () => {
  using box = project({
    Makefile: `NOW := $(shell touch ran)
LOOP = $(LOOP) $(LOOP)
ifeq ($(NOW),x)
DIR = src
endif
shell: ; rm -rf $(NOW)/ $(dir $(NOW)) $(DIR)/ $(guile x)/
unset: ; $(Q)rm -rf $(OUT)/ $(addsuffix /x,$(OUT)) $(notdir $(OUT))/
loop: ; echo $(LOOP)
either:
ifeq ($(NOW),x)
\techo yes
else
\techo no
endif
`,
  });
  await assertCommands(box, "make", {
    shell: ["rm -rf ?/ ? ?/ ?/"],
    unset: ["rm -rf ${OUT}/ ${OUT}/x ?/"],
    "unset OUT=a/b": ["rm -rf a/b/ a/b/x b/"],
    loop: ["echo ? ?"],
    either: ["echo yes", "echo no"],
    absent: [],
  });
  assert.ok((await steps(box, "make", "either")).every(({ conditional }) => conditional));
  assert.equal(await box.sh("ls"), "Makefile\n");
});

Deno.test("a step has its task, file, folder and environment", async () => {
  using box = project({
    "build.mk": "export DB = $(NAME).db\nNAME = dev\ninclude db.mk\nall: reset\n\t$(MAKE) other\n",
    "db.mk": ".ONESHELL:\nreset:\n\tcd db\n\trm $$DB\n",
  });
  const [reset, all] = await steps(box, "make", "all NAME=live", { file: "build.mk" });
  assert.deepEqual(
    [reset.task, reset.file, reset.folder, reset.command, reset.env.DB, all.command],
    ["reset", `${box.repo}/db.mk`, box.repo, "cd db\nrm $DB", "live.db", "make other"],
  );
  const [inner] = await steps(box, "make", "reset", { file: "build.mk", env: all.env });
  assert.equal(inner.env.DB, "live.db");
});
