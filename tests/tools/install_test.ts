import assert from "node:assert/strict";
import { hasProgram, POWERSHELL_ENV, PROJECT, Sandbox } from "../support/sandbox.ts";

const PLATFORMS = {
  "x86_64-unknown-linux-gnu": "Linux x86_64",
  "aarch64-unknown-linux-gnu": "Linux aarch64",
  "x86_64-apple-darwin": "Darwin x86_64",
  "aarch64-apple-darwin": "Darwin arm64",
};

const WINDOWS = "x86_64-pc-windows-msvc";

/** A release packed by the real script and served on loopback, with small scripts for binaries. */
class Release {
  readonly box = Sandbox.bare();
  readonly folder = `${this.box.repo}/dist/release`;
  readonly server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      Deno.readFile(this.folder + new URL(url).pathname).then(
        (bytes) => new Response(bytes),
        () => new Response("Not found", { status: 404 }),
      ),
  );
  readonly base = `http://127.0.0.1:${this.server.addr.port}`;

  constructor(readonly targets = Object.keys(PLATFORMS)) {}

  async pack(flavour = "standard", script = (target: string) => `echo ${target}`) {
    const { box, targets } = this;
    box.write("dist/magus", `#!/bin/sh\necho 'magus 1.2.3 (${flavour} build)'`);
    box.write("dist/share/man/man1/magus.1", "manual");
    box.write("dist/THIRD_PARTY_NOTICES.txt", "notices");
    box.write("fake/uname", '#!/bin/sh\n[ "$1" = -s ] && echo "${UNAME% *}" || echo "${UNAME#* }"');
    for (const target of targets) {
      const name = target === WINDOWS ? "magus.exe" : "magus";
      box.write(`dist/targets/${target}/bin/${name}`, `#!/bin/sh\n${script(target)}`);
    }
    await box.sh(`chmod -R +x dist fake
      '${PROJECT}/tools/release/pack.sh' dist ${this.base} ${targets.join(" ")}`);
  }

  install(env: Record<string, string> = {}) {
    const PATH = `${this.box.repo}/fake:${Deno.env.get("PATH")}`;
    return this.box.run("sh", [], {
      stdin: this.box.read("dist/release/install.sh"),
      env: { PATH, UNAME: "Linux x86_64", ...env },
    });
  }

  async [Symbol.asyncDispose]() {
    await this.server.shutdown();
    this.box[Symbol.dispose]();
  }
}

Deno.test("the installer picks each platform's archive, and brings the manual and notices", async () => {
  await using release = new Release();
  await release.pack();
  for (const [target, UNAME] of Object.entries(PLATFORMS)) {
    const { code, stderr } = await release.install({ UNAME });
    assert.equal(code, 0, stderr);
    assert.equal(await release.box.sh("~/.local/bin/magus"), `${target}\n`);
  }
  const shared = "cd ~/.local/share; cat man/man1/magus.1 doc/magus/THIRD_PARTY_NOTICES.txt";
  assert.equal(await release.box.sh(shared), "manualnotices");
});

Deno.test("the installer puts an awkward prefix on PATH, once, unless told not to", async () => {
  await using release = new Release();
  await release.pack();
  const MAGUS_PREFIX = `${release.box.home}/Zoë's $apps`;
  const declined = await release.install({ MAGUS_PREFIX, MAGUS_NO_MODIFY_PATH: "1" });
  assert.match(declined.stdout, /is not on PATH/);
  await release.box.sh("test ! -e ~/.profile");

  await release.install({ MAGUS_PREFIX });
  await release.install({ MAGUS_PREFIX });
  const found = await release.box.sh(". ~/.profile; command -v magus; grep -c PATH ~/.profile");
  assert.equal(found, `${MAGUS_PREFIX}/bin/magus\n1\n`);
});

Deno.test("a mirror build is labelled, and can be installed", async () => {
  await using release = new Release();
  await release.pack("mirror");
  assert.match(
    release.box.read("dist/release/SHA256SUMS"),
    / magus-1.2.3-linux-x64-mirror.tar.gz$/m,
  );
  assert.equal((await release.install()).code, 0);
});

Deno.test("a failed install names its cause, and leaves the installed magus as it was", async () => {
  await using release = new Release();
  const { box } = release;
  await release.pack();
  await release.install();
  const fails = async (cause: RegExp, env?: Record<string, string>) => {
    const { code, stderr } = await release.install(env);
    assert.equal(code, 1);
    assert.match(stderr, cause);
    const left = await box.sh("ls -A ~/.local/bin; ~/.local/bin/magus");
    assert.equal(left, "magus\nx86_64-unknown-linux-gnu\n");
  };

  await fails(/no release for FreeBSD/, { UNAME: "FreeBSD amd64" });
  await fails(/no release for riscv64/, { UNAME: "Linux riscv64" });
  await fails(/moved\/SHA256SUMS could not be/, { MAGUS_DOWNLOAD_BASE: `${release.base}/moved/` });
  await box.sh("cd dist/release; cp *-macos-x64.tar.gz *-linux-x64.tar.gz");
  await fails(/does not match its checksum/);
  await box.sh("cd dist/release; for f in *.gz; do head -c 99 $f >cut; mv cut $f; done");
  await fails(/does not match its checksum/);
  box.write("dist/release/SHA256SUMS", "<html>Sign in</html>");
  await fails(/no archive for linux-x64/);
  await release.pack("standard", () => "exit 127");
  await fails(/does not run on this system/);
  box.write("dist/release/install.sh", box.read(`${PROJECT}/tools/install.sh`));
  await fails(/set MAGUS_DOWNLOAD_BASE/);
});

Deno.test("install.ps1 installs and upgrades, and leaves magus as it was when it fails", {
  ignore: !hasProgram("pwsh") || !hasProgram("zip"),
}, async () => {
  await using release = new Release([WINDOWS]);
  const { box } = release;
  const MAGUS_PREFIX = `${box.home}/Zoë's [apps]`;
  const install = (more: Record<string, string> = {}) => {
    const piped = `try { irm ${release.base}/install.ps1 | iex } catch { "$_"; exit 1 }`;
    const env = { ...POWERSHELL_ENV, MAGUS_PREFIX, MAGUS_NO_MODIFY_PATH: "1", ...more };
    return box.run("pwsh", ["-NoProfile", "-Command", piped], { env });
  };
  const installed = () =>
    box.sh('cd "$MAGUS_PREFIX"; ls -A bin; bin/magus.exe; cat share/man/man1/magus.1', {
      env: { MAGUS_PREFIX },
    });
  const fails = async (cause: RegExp, env?: Record<string, string>) => {
    const { code, stdout } = await install(env);
    assert.equal(code, 1);
    assert.match(stdout, cause);
    assert.equal(await installed(), "magus.exe\ntwo\nmanual");
  };

  await release.pack("standard", () => "echo one");
  assert.match((await install()).stdout, /^Installed one as /);
  await release.pack("standard", () => "echo two");
  assert.match((await install({ MAGUS_DOWNLOAD_BASE: release.folder })).stdout, /^Installed two/);

  await fails(/moved\/SHA256SUMS could not be/, { MAGUS_DOWNLOAD_BASE: `${release.base}/moved/` });
  await box.sh("cd dist/release; for f in *.zip; do echo more >>$f; done");
  await fails(/does not match its checksum/);
  await release.pack("standard", () => "exit 127");
  await fails(/does not run on this system/);
});
