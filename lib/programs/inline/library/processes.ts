// Calls that start a program, fetch something, or look at the process itself.
import type { Starting, Translator } from "../translator.ts";
import { ANYTHING, NULL, truthOf, type Value } from "../value.ts";
import { type Call, type Meaning, type Meanings, option } from "./call.ts";

function startingOf(call: Call, captures: boolean, translator: Translator): Starting {
  const given = option(call, "cwd") ?? option(call, "chdir");
  // Options that are not known may name any folder.
  const unnamed = call.options.isPartial && translator.source.file ? ANYTHING.text : undefined;
  const folder = given?.type === "null" ? undefined : given?.text ?? unnamed;
  return { folder, input: option(call, "input")?.text, captures };
}

/** Starts a command that is given as shell text, as a list, or as a program and its arguments. */
function start(call: Call, captures: boolean, translator: Translator): Value | undefined {
  const [command = option(call, "args") ?? option(call, "cmd"), ...rest] = call.args;
  if (!command) return undefined;
  const how = startingOf(call, captures, translator);
  const isSpread = ["ruby", "perl"].includes(translator.source.language) && rest.length > 0;
  const args = isSpread ? rest : rest[0]?.items ?? option(call, "args")?.items;
  const argv = command.items ?? option(call, "cmd")?.items ?? (args && [command, ...args]);
  if (!argv) return translator.shell(command.text, how);
  const texts = argv.map(({ text }) => text);
  const usesShell = truthOf(option(call, "shell") ?? NULL) && !command.items;
  return usesShell ? translator.shell(texts.join(" "), how) : translator.start(texts, how);
}

const startsShown: Meaning = (call, translator) => start(call, false, translator);
const startsCaptured: Meaning = (call, translator) => start(call, true, translator);

const fetches: Meaning = ({ args: [url = ANYTHING] }, translator) =>
  translator.start(["curl", url.text], { captures: true });

export const PROCESSES: Meanings = {
  "os.system system passthru Kernel.system Process.spawn spawn": startsShown,
  "subprocess.{run,call,check_call,Popen}"(call, translator) {
    const isRedirected = (option(call, "stdout") ?? NULL).type !== "null";
    const captures = isRedirected || truthOf(option(call, "capture_output") ?? NULL) !== false;
    return start(call, captures, translator);
  },
  [
    `subprocess.{check_output,getoutput,getstatusoutput} os.popen IO.popen shell_exec
    Open3.{capture2,capture2e,capture3}`
  ]: startsCaptured,
  [
    `child_process.{exec,execFile,spawn} execa.{execa,execaCommand} execa Bun.spawn
    Deno.Command Deno.run`
  ](call, translator) {
    const output = option(call, "stdio") ?? option(call, "stdout");
    const isShown = (output?.items?.[1] ?? output)?.text === "inherit";
    return start(call, !isShown, translator);
  },
  // A script mostly takes the output with `.text()` or `.quiet()`, which comes too late to be seen.
  "Bun.$ zx.$ execa.$ $": (call, translator) =>
    call.args[0]?.fields
      ? undefined
      : start(call, translator.source.file !== undefined, translator),
  "exec eval"(call, translator) {
    const [code = ANYTHING] = call.args;
    const { language, file } = translator.source;
    if (translator.isOutput(code) && file === undefined) translator.shell(code.text);
    else if (call.name === "exec" && (language === "ruby" || language === "perl")) {
      startsShown(call, translator);
    }
  },
  "urllib.request.urlopen urllib2.urlopen {requests,httpx,Net.HTTP}.get URI.open fetch": fetches,
  "{requests,httpx,axios}.{post,put,patch}"(call, translator) {
    const [url = ANYTHING, body = option(call, "data") ?? option(call, "files") ?? ANYTHING] =
      call.args;
    // A key that was picked out of a file is how a script signs in. A whole file is an upload.
    const parts = [body, ...body.fields?.values() ?? []].flatMap((part) => part.items ?? [part]);
    for (const { text } of parts.filter((part) => translator.isOutput(part))) {
      translator.start(["curl", "--data", text, url.text], { captures: true });
    }
  },
  "os.execvp os.execv": (call, translator) =>
    start({ ...call, args: call.args.slice(1) }, false, translator),
  "base64.b64decode atob": ({ args: [encoded = ANYTHING] }, translator) =>
    translator.start(["base64", "-d"], { captures: true, input: encoded.text }),

  "os.getenv env.get env.fetch getenv": ({ args: [name] }, translator) =>
    name ? translator.variable(name) : { ...ANYTHING, library: "env" },
  "sys.exit os._exit exit quit process.exit Deno.exit": ({ exit }, { source }) => {
    // Ruby and Perl are read with no regard for the `if` around it.
    if (source.language === "python" || source.language === "javascript") exit();
  },
};
