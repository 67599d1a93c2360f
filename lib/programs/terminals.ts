// Programs that run a command in a terminal of its own, or type one into it.
import type { Launch } from "../shell/launch.ts";
import { parseOptions } from "../shell/options.ts";
import { textsOf, type Word } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

/** Nobody waits for what runs there, and it is a real terminal, so the conventions do not apply. */
const IN_TERMINAL = { translated: true, stdin: { kind: "closed" } } as const;

/** The terminal's folder is taken to be the caller's, where such a session is usually started. */
function typed(script: string, folder?: Word): Launch[] {
  return [{ ...IN_TERMINAL, script, folder, foreign: true }];
}

const TMUX_STARTS = /^(new(-session|-window|w)?|split(-window|w)?|respawn\S*|(display-)?popup)$/;
const TMUX_ENTER = /^(Enter|KPEnter|C-m|C-j|C-c)$/i;

function tmuxKey({ text }: Word): string {
  if (TMUX_ENTER.test(text)) return "\n";
  return text === "Space" ? " " : text;
}

function tmuxCommand([name, ...args]: readonly Word[]): Launch[] {
  const options = parseOptions(args, "c= e= F= n= s= t= x= y= N= p= w= T=", { leading: true });
  const { operands } = options;
  if (/^send(-keys?)?$/.test(name?.text ?? "")) return typed(operands.map(tmuxKey).join(""));
  if (!TMUX_STARTS.test(name?.text ?? "") && !/^run(-shell)?$/.test(name?.text ?? "")) return [];
  // `-l` takes a size when a window is split, and nothing when keys are sent.
  const argv = options.names.includes("l") ? withoutSize(operands) : operands;
  const folder = options.value("c");
  return argv.length === 1 ? typed(argv[0]!.text, folder) : [{ ...IN_TERMINAL, argv, folder }];
}

function withoutSize(operands: readonly Word[]): readonly Word[] {
  return parseOptions(operands.slice(1), "c= e= F= t=", { leading: true }).operands;
}

export const TERMINALS: readonly Declaration[] = [
  program({
    names: "tmux byobu",
    options: "c= f= L= S= T=",
    leading: true,
    // A paste buffer is another way to type, which is not followed.
    typesText: true,
    launches({ options }) {
      const commands: Word[][] = [[]];
      for (const word of options.operands) {
        if (word.text === ";") commands.push([]);
        else commands.at(-1)!.push(word);
      }
      return [
        ...options.values("c").flatMap(({ text }) => typed(text)),
        ...commands.flatMap(tmuxCommand),
      ];
    },
    // A server on a socket of its own holds only what was started there.
    kills: ({ options }) =>
      options.operands[0]?.text === "kill-server" && !options.has("L", "S")
        ? [{ kind: "named", matches: (name) => name === "tmux" }]
        : [],
    examples: {
      "tmux kill-server": "process-kill",
      "tmux -L trial kill-server": "pass",
      "tmux new -d -s a 'rm -r src'": "delete-work",
      "tmux new -d -s a \\; split-window -h -l 20 rm -r src": "delete-work",
      "tmux send-keys -t a 'git reset --hard' Enter": "whole-tree",
      "tmux new -d -s a 'vim README.md'": "pass",
      "tmux new-window -c /tmp 'rm -r src'": "pass",
    },
  }),
  program({
    names: "screen",
    // `-Logfile FILE` reads as a bundle of letters, so it is taken out first.
    normalize: (args) =>
      args.filter(({ text }, index) => text !== "-Logfile" && args[index - 1]?.text !== "-Logfile"),
    options: "S= p= c= e= h= t= T= X Q r R x",
    leading: true,
    launches({ options, options: { operands } }) {
      const at = operands.findIndex(({ text }) => text === "stuff");
      if (at < 0) {
        return options.has("X", "Q", "r", "x") ? [] : [{ ...IN_TERMINAL, argv: operands }];
      }
      return typed(textsOf(operands.slice(at + 1)).join("").replace(/\\[nr]|\\015|\^M|\r/g, "\n"));
    },
    examples: {
      "screen -dmS a rm -r src": "delete-work",
      "screen -S a -X stuff 'rm -r src\\n'": "delete-work",
      "screen -ls": "pass",
    },
  }),
  program({
    names: "zellij",
    options: "s|session= n|name= cwd= d|direction=",
    launches({ options, options: { operands, dashes } }) {
      const [first, second, text] = operands;
      if (second?.text === "write-chars") return text ? typed(text.text) : [];
      const start = dashes ?? (/^(run|r)$/.test(first?.text ?? "") ? 1 : operands.length);
      return [{ ...IN_TERMINAL, argv: operands.slice(start), folder: options.value("cwd") }];
    },
    examples: {
      "zellij run -- rm -r src": "delete-work",
      "zellij action write-chars 'rm -r src'": "delete-work",
    },
  }),
  program({ names: "kitty wezterm expect", typesText: true }),
];
