import { excerpt, words } from "../../base/text.ts";
import type { Kill } from "../../effects/effect.ts";
import { HOSTS } from "../../hosts/mod.ts";
import type { Rule } from "../rule.ts";
import { whereText } from "../work/wording.ts";

/** The names under which many unrelated jobs run, or a person's whole session does. */
function sharedProcessNames(): string[] {
  const runtimes = "node nodejs npm bun deno python python3 Python ruby java php perl dotnet";
  const pythons = [8, 9, 10, 11, 12, 13, 14].map((minor) => `python3.${minor}`);
  const shells = "bash zsh sh fish pwsh tmux screen ssh sshd Terminal iTerm2 gnome-terminal";
  const desktop = `code Code cursor Cursor electron Electron chrome firefox Safari WindowServer
    loginwindow Xorg gnome-shell systemd launchd`;
  return [
    ...words(`${runtimes} ${shells} ${desktop}`),
    ...pythons,
    "Google Chrome",
    "Visual Studio Code",
  ];
}

const INSTEAD = "Pick out your own job, by its id, its port or its whole command line.";

/** What is wrong with a kill, to follow "This would"; nothing when it is aimed at one job. */
function objection({ processes, by }: Kill): string | undefined {
  if (processes.kind === "all") return "signal every process of a user or of the machine";
  if (processes.kind === "containers") return "end every container, other projects' too";
  const isHere = by.place === "here";
  if (processes.kind === "parent") {
    // In a script or a nested shell, the parent is only the shell that started it.
    return isHere && !by.via ? "kill the agent that runs this shell" : undefined;
  }
  const shared = sharedProcessNames().find(processes.matches);
  if (shared) return `kill every \`${shared}\` process, and not only those that you started`;
  const host = isHere && HOSTS.flatMap(({ programs }) => programs).find(processes.matches);
  return host ? `kill every \`${host}\` session, of which this may be one` : undefined;
}

export const processKill: Rule = {
  name: "process-kill",
  decision: "ask",
  summary:
    "Killing every process of a runtime, a user or the machine, or the agent itself; shutting down.",
  why:
    "Editors, other agents and unrelated servers run under the same names, and lose what they have not saved. A pid, a port, or a pattern that names one job passes.",
  when: { effects: ["kill", "halt"] },
  check(call) {
    for (const kill of call.effectsOf("kill")) {
      const what = objection(kill);
      if (!what) continue;
      return { message: `${whereText(kill.by, call.workspace)} would ${what}. ${INSTEAD}` };
    }
    const [halt] = call.effectsOf("halt");
    return halt && {
      message: `${whereText(halt.by, call.workspace)} would ${
        excerpt(halt.what, 240)
      }, and end all that runs there.`,
    };
  },
  examples: {
    catches: [
      "pkill node",
      "killall python3",
      "pgrep -f java | xargs kill",
      "kill -9 -1",
      "pkill codex",
      "sudo reboot",
    ],
    passes: ["kill 4242", "pkill -f 'node server.js'", "lsof -ti :3000 | xargs kill"],
  },
};
