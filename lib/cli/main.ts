import { explain, InputError } from "../base/errors.ts";
import { excerpt, nearest } from "../base/text.ts";
import { checkOperands, readArguments } from "./arguments.ts";
import type { Command } from "./command.ts";
import { allCommands, COMMAND_GROUPS } from "./commands.ts";
import { REFUSED } from "./exit_code.ts";
import { print, printError } from "./terminal.ts";

const isHelp = (arg: string | undefined): boolean => arg === "--help" || arg === "-h";

function unknown(typed: string, names: readonly string[]): InputError {
  return new InputError(
    `Unknown command "${excerpt(typed, 40)}"; the nearest is "${
      nearest(typed, names)
    }". See \`magus --help\`.`,
  );
}

/** Lists commands: on request, or as the answer to a command line that stops short. */
async function list(commands: readonly Command[], wasAsked: boolean): Promise<number> {
  (wasAsked ? print : printError)((await import("./help.ts")).overview(commands));
  return wasAsked ? 0 : REFUSED;
}

async function dispatch(argv: readonly string[]): Promise<number> {
  const [first] = argv;
  if (first === "help") return dispatch([...argv.slice(1), "--help"]);
  if (first === "--version" || first === "-V") return dispatch(["version", ...argv.slice(1)]);
  if (first === undefined || isHelp(first)) return list(await allCommands(), first !== undefined);
  if (!Object.hasOwn(COMMAND_GROUPS, first)) throw unknown(first, Object.keys(COMMAND_GROUPS));

  const { commands } = await COMMAND_GROUPS[first]!();
  const command = commands.find(({ name }) =>
    name.split(" ").every((word, index) => argv[index] === word)
  );
  if (!command) {
    const typed = argv.filter((arg) => !isHelp(arg)).slice(0, 3).join(" ");
    const beneath = commands.filter(({ name }) => name.startsWith(`${typed} `));
    if (beneath.length === 0) throw unknown(typed, commands.map(({ name }) => name));
    return list(beneath, argv.some(isHelp));
  }
  const args = readArguments(argv.slice(command.name.split(" ").length), command);
  if (args.has("help")) {
    print((await import("./help.ts")).commandHelp(command));
    return 0;
  }
  checkOperands(args, command);
  return command.run(args);
}

/** Runs a command line and gives its exit code. It never throws. */
export async function main(argv: readonly string[]): Promise<number> {
  try {
    return await dispatch(argv);
  } catch (error) {
    printError(`magus: ${explain(error)}`);
    return REFUSED;
  }
}
