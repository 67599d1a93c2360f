import assert from "node:assert/strict";
import { committedTexts, lastCommittedTexts } from "../../lib/policy/committed.ts";
import { git, gitRefusal } from "../../lib/git/git.ts";
import { Sandbox } from "../support/sandbox.ts";
import { addSubmodule, edited, wrapGit } from "../workspace/support.ts";

/** A repository whose `a` git must read again, and a program `~/mark` that notes when it is run. */
async function markingBox(filter = "x") {
  const box = await Sandbox.withCommit({ a: "one\n", ".gitattributes": `a filter=${filter}\n` });
  box.write("../../mark", `#!/bin/sh\n: >'${box.top}/ran'\ncat\n`);
  box.write("../../filter.conf", `[filter "x"]\nclean = ${box.home}/mark\n`);
  await box.sh("chmod +x ~/mark; echo two >a");
  return box;
}

async function hasRun(box: Sandbox) {
  return await box.sh(`if [ -e '${box.top}/ran' ]; then echo yes; fi`) !== "";
}

/** Twice, for the cache; and then git itself shows that the set-up does name a program. */
async function assertNothingRuns(box: Sandbox, expected: string[] | undefined, what: string) {
  for (const _ of ["cold", "cached"]) assert.deepEqual(await edited(box), expected, what);
  assert.equal(await hasRun(box), false, what);
  await box.run("git", ["status"]);
  assert.ok(await hasRun(box), `${what}: plain git runs it`);
}

Deno.test("no filter runs, wherever it is set, even after the settings were cached", async () => {
  const include = (file: string) => `git config include.path ${file}`;
  const cases: [script: string, env?: (home: string) => Record<string, string>][] = [
    ["git config filter.x.clean ~/mark; git config filter.x.required true"],
    ["git config filter.x.process ~/mark"],
    [`printf '[core][filter "x"]clean=%s' ~/mark >>.git/config`],
    ["mkdir -p ~/.config/git; cp ~/filter.conf ~/.config/git/config"],
    ["git config extensions.worktreeConfig true; git config --worktree filter.x.clean ~/mark"],
    [`${include("1")}; cp ~/filter.conf .git/8
      for n in 1 2 3 4 5 6 7; do git config -f .git/$n include.path $((n + 1)); done`],
    ["git config includeIf.onbranch:main.path ~/filter.conf"],
    [":", (home) => ({ GIT_CONFIG_GLOBAL: `${home}/filter.conf` })],
    [":", (home) => ({ GIT_CONFIG_SYSTEM: `${home}/filter.conf`, GIT_CONFIG_NOSYSTEM: "0" })],
    [":", (home) => ({ GIT_CONFIG_PARAMETERS: `'filter.x.clean=${home}/mark'` })],
    [":", (home) => ({
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "filter.x.clean",
      GIT_CONFIG_VALUE_0: `${home}/mark`,
    })],
  ];
  for (const [script, env] of cases) {
    using box = await markingBox();
    await edited(box);
    await box.sh(`${script}; touch -t 200101010000 a`);
    Object.assign(box.env, env?.(box.home));
    await assertNothingRuns(box, ["a"], `${script} ${env}`);
  }
});

Deno.test("no filter runs, whatever its name", async () => {
  for (const name of ["a=b", "A.b", "it's"]) {
    using box = await markingBox(name);
    await box.sh(`git config "filter.${name}.clean" ~/mark; touch -t 200101010000 a`);
    await assertNothingRuns(box, ["a"], name);
  }
  using box = await markingBox();
  await box.sh(`name=$(printf 'caf\\351'); echo "a filter=$name" >.git/info/attributes
    git config "filter.$name.clean" ~/mark; touch -t 200101010000 a`);
  await assertNothingRuns(box, undefined, "a name that cannot be handed to git");
});

Deno.test("a submodule's filter does not run at any depth, and its edits are seen", async () => {
  using box = await markingBox();
  await box.sh(`git checkout -q a; ${addSubmodule("outer")}
    (cd outer; ${addSubmodule("inner")}); git commit -qam Inner`);
  assert.deepEqual(await edited(box), []);
  await box.sh(`cd outer/inner; git config filter.y.clean ~/mark
    echo 'a filter=y' >"$(git rev-parse --git-path info/attributes)"
    echo two >a; touch -t 200101010000 a`);
  const workspace = box.workspace();
  await git(workspace, workspace.repository, ["diff", "--name-only"]);
  await git(workspace, workspace.repository, ["status"], { cwd: `${box.repo}/outer/inner` });
  await assertNothingRuns(box, ["outer"], "submodule");
});

Deno.test("a cache that comes with a copied repository is not believed", async () => {
  using box = await markingBox();
  await box.sh("git config filter.x.clean ~/mark; touch -t 200101010000 a");
  await edited(box);
  await box.sh(`file=$(echo .git/magus/cache/git-config-*); grep -q filter.x "$file"
    sed 's/filter\\.x/filter.y/' "$file" >~/edited; cat ~/edited >"$file"
    cd ..; tar cf ~/shop.tar shop; mv shop old; tar xf ~/shop.tar`);
  await assertNothingRuns(box, ["a"], "unpacked");
});

Deno.test("no monitor, hook, diff program, pager or signature checker runs", async () => {
  using box = await markingBox();
  await box.sh(`git cat-file commit HEAD | awk '{ print } /^committer/ {
      print "gpgsig -----BEGIN PGP SIGNATURE-----"; print " -----END PGP SIGNATURE-----" }' >~/signed
    git update-ref HEAD "$(git hash-object -t commit -w ~/signed)"
    echo 'a diff=x' >.git/info/attributes; cp ~/mark .git/hooks/post-index-change
    git config hook.x.event post-index-change; git config log.showSignature true
    for key in core.fsmonitor core.pager diff.external diff.x.textconv gpg.program hook.x.command
    do git config $key ~/mark; done; touch -t 200101010000 .gitattributes`);
  box.env.GIT_EXTERNAL_DIFF = `${box.home}/mark`;
  const workspace = box.workspace();
  for (const args of ["status", "diff", "log -p", "log --format=%G?", "show", "ls-files -m"]) {
    assert.ok(await git(workspace, workspace.repository, args.split(" ")), args);
    assert.equal(await hasRun(box), false, args);
  }
});

Deno.test("a git in the repository is not run by way of PATH", async () => {
  using box = await markingBox();
  await box.sh("mkdir bin; cp ~/mark bin/git; cp ~/mark git");
  const env = { PATH: `bin:./bin::.:${box.env.PATH}` };
  assert.match((await box.verdict("git reset --hard", [], { env })).reason, /\ba\b/);
  assert.equal(await hasRun(box), false);
});

Deno.test("GIT_DIR and its kin do not aim git elsewhere", async () => {
  using box = await Sandbox.withCommit({ a: "one\n", b: "one\n" });
  await box.sh("git clone -q . ../clean; echo two >a");
  const clean = `${box.home}/code/clean`;
  const variables = {
    GIT_DIR: `${clean}/missing`,
    GIT_WORK_TREE: clean,
    GIT_INDEX_FILE: `${clean}/missing`,
    GIT_COMMON_DIR: `${clean}/missing`,
    GIT_OBJECT_DIRECTORY: `${clean}/missing`,
    GIT_LITERAL_PATHSPECS: "1",
  };
  for (const [name, value] of Object.entries(variables)) {
    box.env[name] = value;
    assert.deepEqual(await edited(box, [":(literal)a"]), ["a"], name);
    delete box.env[name];
  }
});

Deno.test("a partial clone fetches nothing, and cannot say what its policy is", async () => {
  for (const filter of ["blob:none", "tree:0"]) {
    using box = await markingBox();
    await box.sh(`git config uploadpack.allowFilter true; echo '{}' >magus.jsonc
      git add .; git commit -qm One; git clone -q --filter=${filter} "file://$PWD" ../partial`);
    const read = async () => {
      const workspace = box.workspace("../partial");
      return await committedTexts(workspace, workspace.repository, "HEAD");
    };
    assert.equal((await read()).jsonc, "{}\n");
    await box.sh(`echo '{ }' >magus.jsonc; git commit -qam Two; cd ../partial; git fetch -q
      git update-ref HEAD origin/main; git config remote.origin.uploadpack ~/mark`);
    assert.equal(await read(), undefined, filter);
    assert.equal(await hasRun(box), false);
    const workspace = box.workspace("../partial");
    assert.equal(lastCommittedTexts(workspace, workspace.repository).jsonc, "{}\n");
  }
});

Deno.test("a policy whose object is gone is not taken for no policy", async () => {
  using box = await Sandbox.withCommit({ "magus.jsonc": "{}", "my magusfile.buzz": "" });
  const read = () => committedTexts(box.workspace(), box.workspace().repository, "HEAD");
  assert.deepEqual(await read(), { jsonc: "{}", buzz: undefined, functions: undefined });
  await box.sh("rm -f .git/objects/$(git rev-parse HEAD:magus.jsonc | sed 's,..,&/,')");
  assert.equal(await read(), undefined);
});

Deno.test("git's refusal of a folder is given with its cause", async () => {
  using box = await Sandbox.withCommit();
  const refusal = () => gitRefusal(box.workspace(), box.workspace().repository);
  assert.equal(await refusal(), undefined);
  const path = box.env.PATH;
  await wrapGit(box, "export GIT_TEST_ASSUME_DIFFERENT_OWNER=1");
  assert.match(await refusal(), /safe\.directory/);
  box.env.PATH = path;
  await box.sh("git config core.repositoryFormatVersion 9");
  assert.match(await refusal(), /version/);
  await box.sh("rm .git/config; mkfifo .git/config");
  assert.match(await refusal(), /config is not a regular file/);
  box.env.PATH = "bin";
  assert.match(await refusal(), /not on PATH/);
});

Deno.test("a pipe or a device in place of one of git's files gives a verdict", async () => {
  for (const file of ["HEAD", "index", "config", "packed-refs"]) {
    for (const make of ["mkfifo", "ln -s /dev/zero"]) {
      using box = await Sandbox.withCommit();
      await box.sh(`echo work >>README.md; rm -f .git/${file}; ${make} .git/${file}`);
      assert.notEqual((await box.judge("rm README.md")).decision, "pass", `${make} ${file}`);
    }
  }
});
