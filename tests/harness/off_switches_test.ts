import assert from "node:assert/strict";
import { offSwitchFault } from "../../lib/harness/off_switches.ts";
import { installationAt, locationOf } from "../../lib/hosts/locations.ts";
import { hostNamed } from "../../lib/hosts/naming.ts";
import { Sandbox } from "../support/sandbox.ts";

/** The problems with a host's switches, as if the machine's own folders lay in the sandbox. */
function problems(box: Sandbox, host: string) {
  const workspace = box.workspace();
  const location = locationOf(hostNamed(host), "project", workspace);
  return location.wiring.offSwitches!(installationAt(location)).flatMap((offSwitch) => {
    const files = offSwitch.files.map((path) => path.startsWith(box.top) ? path : box.top + path);
    return offSwitchFault(workspace, { ...offSwitch, files })?.problem ?? [];
  });
}

const MANAGED = [
  ["claude-code", "claude-code/managed-settings.json", '{"allowManagedHooksOnly": true}'],
  ["claude-code", "claude-code/managed-settings.d/10-hooks.json", '{"disableAllHooks": true}'],
  [
    "claude-code",
    "claude-code/managed-settings.json",
    '{"strictPluginOnlyCustomization": ["hooks"]}',
  ],
  ["codex", "codex/requirements.toml", "allow_managed_hooks_only = true"],
  ["codex", "codex/managed_config.toml", "features.hooks = false"],
  ["copilot", "github-copilot/managed-settings.json", '{"allowManagedHooksOnly": true}'],
  ["gemini", "gemini-cli/settings.json", '{"hooksConfig": {"enabled": false}}'],
] as const;

Deno.test("an administrator's switch is found, and the project cannot overrule it", {
  ignore: Deno.build.os !== "linux",
}, () => {
  for (const [host, path, text] of MANAGED) {
    using box = Sandbox.bare();
    box.write(".claude/settings.json", '{"disableAllHooks": false}');
    box.write(".codex/config.toml", "features.hooks = true");
    box.write(".gemini/settings.json", '{"hooksConfig": {"enabled": true}}');
    assert.deepEqual(problems(box, host), []);
    box.write(`${box.top}/etc/${path}`, text);
    assert.ok(problems(box, host)[0]?.includes(path), path);
  }
});
