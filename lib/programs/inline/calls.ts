import { basename, dirname } from "@std/path";
import { tableOf } from "../../base/text.ts";
import type { Translator, Value } from "./translator.ts";

/** A call in inline code, such as `shutil.rmtree(path)` or `path.unlink()`. */
export interface Call {
  /** The name before the last dot: `shutil`. */
  readonly owner: string;
  /** The object that a method is called on, when its value is known. */
  readonly receiver: Value | undefined;
  readonly args: readonly Value[];
  /** Keyword arguments, and the keys of an options object. */
  readonly named: ReadonlyMap<string, Value>;
}

type Meaning = (call: Call, translator: Translator) => Value | void;

const FILE_MODULE =
  /^(os|fs|fsp|fse|fs-extra|promises|shutil|Deno|Bun|File|FileUtils|Dir|IO|Path|io|codecs|)$/;

/** The paths that a call acts on: its receiver's, or the arguments of a file module's function. */
function subjects({ owner, receiver, args }: Call): readonly Value[] {
  if (receiver?.isPath) return [receiver, ...args];
  return !receiver && FILE_MODULE.test(owner) ? args : [];
}

function runs(...command: string[]): Meaning {
  return (call, translator) => {
    const [subject] = subjects(call);
    if (subject) translator.run([...command, "--", ...translator.textsOf(subject)]);
  };
}

function transfers(program: string): Meaning {
  return (call, translator) => {
    const [from, to] = subjects(call);
    if (from && to) translator.run([program, "-r", "--", from.text, to.text]);
  };
}

const reads: Meaning = (call, translator) => {
  const [subject] = subjects(call);
  if (call.owner === "stdin") return translator.stdin();
  if (!subject) return call.receiver;
  return subject.text.startsWith("http")
    ? fetches(call, translator)
    : translator.capture(["cat", "--", subject.text]);
};

const writes: Meaning = (call, translator) => {
  const [subject, content] = subjects(call);
  if (subject) translator.write(subject.text, content?.text);
};

const fetches: Meaning = ({ args }, translator) =>
  translator.capture(["curl", args[0]?.text ?? ""]);

const opens: Meaning = (call, translator) => {
  let [subject, mode = call.named.get("mode"), third] = subjects(call);
  if (translator.language === "perl") {
    const [, sign = "", path = ""] = /^\s*([+<>]*)\s*([^]*)/.exec(mode?.text ?? "") ?? [];
    subject = third ?? { text: path };
    mode = { text: sign === ">" ? "w" : sign.includes(">") ? "a" : "r" };
  }
  if (!subject) return;
  if (mode?.text.includes("w")) {
    return translator.write(subject.text, translator.writesText ? undefined : "");
  }
  if (/[ax+]/.test(mode?.text ?? "")) return translator.run(["tee", "-a", "--", subject.text]);
  return reads({ owner: "", receiver: undefined, args: [subject], named: call.named }, translator);
};

const shellsOut: Meaning = ({ owner, receiver, args, named }, translator) => {
  const [first, second] = args;
  const isProcessModule = /^(os|subprocess|sp|child_process|cp|Kernel|Open3|IO|Process|Bun|Deno|)$/
    .test(owner);
  if (!first || receiver || !isProcessModule) return;
  const folder = (named.get("cwd") ?? named.get("chdir"))?.text;
  const list = second?.items ?? named.get("args")?.items;
  const spread = translator.language === "ruby" || translator.language === "perl"
    ? args.slice(1)
    : [];
  if (first.items) translator.run(first.items, folder);
  else if (list || spread.length > 0) {
    translator.run([
      first.text,
      ...list ?? spread.map(({ text }) => text),
    ], folder);
  } else translator.shell(first.text, folder);
};

const joins: Meaning = ({ owner, receiver, args }, translator) => {
  if (receiver?.items) return { text: receiver.items.join(args[0]?.text ?? "") };
  if (receiver && !receiver.isPath) {
    return args[0]?.items && { text: args[0].items.join(receiver.text) };
  }
  const parts = [...receiver ? [receiver] : [], ...args].map(({ text }) => text);
  const start = Math.max(
    0,
    parts.findLastIndex((part) => part.startsWith("/") && owner !== "File"),
  );
  const joined = parts.slice(
    translator.language === "javascript" && parts[0]?.startsWith("/") ? 0 : start,
  );
  return { text: joined.join("/") || ".", isPath: receiver?.isPath };
};

const meaningOf = tableOf<Meaning>(() => ({
  "rmtree rm_rf rm_r remove_dir remove_entry remove_entry_secure remove_tree rimraf rimrafSync emptyDir emptyDirSync":
    (call, translator) => runs("rm", "-rf")({ ...call, owner: "" }, translator),
  "rm rmSync rmdir rmdirSync remove removeSync rm_f delete"(call, translator) {
    const isRecursive = call.named.has("recursive") || /^fs(e|-extra)$/.test(call.owner);
    if (call.owner !== "" || translator.language === "javascript" || call.receiver) {
      runs("rm", isRecursive ? "-rf" : "-f")(call, translator);
    }
  },
  "unlink unlinkSync"(call, translator) {
    const paths = subjects(call).slice(
      0,
      translator.language === "perl" || call.owner === "File" ? undefined : 1,
    );
    if (paths.length > 0) {
      translator.run([
        "rm",
        "-f",
        "--",
        ...paths.flatMap((path) => translator.textsOf(path)),
      ]);
    }
  },
  "truncate truncateSync": runs("truncate", "-s0"),
  "mkdir makedirs mkdirSync mkdir_p": runs("mkdir", "-p"),
  "rename renameSync move mv": transfers("mv"),
  replace: (call, translator) =>
    call.owner === "os" ? transfers("mv")(call, translator) : undefined,
  "copy copy2 copyfile copytree copyFile copyFileSync cp cpSync cp_r": transfers("cp"),
  "open openSync": opens,
  "read readlines binread foreach read_text read_bytes readFile readFileSync readTextFile readTextFileSync createReadStream read_file slurp file_get_contents readfile dotenv_values":
    reads,
  "write write_text write_bytes writeFile writeFileSync writeTextFile writeTextFileSync createWriteStream file_put_contents":
    writes,
  "appendFile appendFileSync": runs("tee", "-a"),
  "system popen Popen run call check_call check_output getoutput getstatusoutput execSync execFile execFileSync spawn spawnSync Command shell_exec passthru capture2 capture2e capture3":
    shellsOut,
  "exec eval"(call, translator) {
    const [code] = call.args;
    if (code && translator.isOutput(code)) translator.shell(code.text);
    else if (translator.language !== "python") shellsOut(call, translator);
  },
  "urlopen fetch b64decode atob": fetches,
  get(call, translator) {
    if (/^(requests|httpx|HTTP)$/.test(call.owner)) return fetches(call, translator);
    if (/^env(iron)?$/.test(call.owner) && call.args[0]) {
      return translator.variable(call.args[0].text);
    }
  },
  getenv: ({ args }, translator) => args[0] && translator.variable(args[0].text),
  "print puts p pp pprint log say error info"({ args }, translator) {
    for (const arg of args) translator.print(arg);
  },
  "require __import__ import": ({ args }) => ({
    text: "",
    module: args[0]?.text.replace(/^node:|.*\//, ""),
  }),
  "Path PosixPath Pathname": (call, translator) => ({ ...joins(call, translator)!, isPath: true }),
  "join joinpath": joins,
  resolve: (call, translator) => call.receiver ?? joins(call, translator),
  "expanduser expand_path expandvars"({ receiver, args }, translator) {
    const value = receiver ?? args[0];
    return value &&
      { ...value, text: value.text.replace(/^(~|\$HOME)(?=\/|$)/, () => translator.home) };
  },
  "abspath realpath normpath absolute str String dict dumps stringify strip trim chomp toString to_s decode text items":
    ({ receiver, args }) => receiver ?? args[0],
  // Listing the environment gives its names alone.
  "list sorted": ({ args: [value] }) => value?.module ? undefined : value,
  split: ({ receiver, args }) => ({
    text: "",
    items: (receiver ?? args[0])?.text.trim().split(/\s+/),
  }),
  dirname: ({ args }) => args[0] && { text: dirname(args[0].text) },
  basename: ({ args }) => args[0] && { text: basename(args[0].text) },
  "home homedir": (_, translator) => ({ text: translator.home, isPath: true }),
  "getcwd cwd pwd": () => ({ text: ".", isPath: true }),
  "gettempdir tmpdir": (_, translator) => ({ text: translator.temp }),
  "mkdtemp mkstemp mktemp mkdtempSync mktmpdir tempdir TemporaryDirectory NamedTemporaryFile makeTempDir makeTempDirSync":
    (_, translator) => ({ text: `${translator.temp}/mktemp` }),
  "glob iglob globSync"({ receiver, args }, translator) {
    const glob = [receiver?.text, args[0]?.text].filter(Boolean).join("/");
    return glob.includes("**/") ? translator.find(...glob.split("**/")) : translator.matching(glob);
  },
  rglob: ({ receiver, args }, translator) => translator.find(receiver?.text, args[0]?.text),
  iterdir: ({ receiver }, translator) => receiver && translator.matching(`${receiver.text}/{.,}*`),
  chdir: ({ args }, translator) => translator.changeFolder(args[0]?.text),
}));

/** Does in shell terms what the call does, and gives its value when that is known. */
export function applyCall(name: string, call: Call, translator: Translator): Value | undefined {
  return meaningOf(name)?.(call, translator) ?? undefined;
}

export function isKnownCall(name: string): boolean {
  return meaningOf(name) !== undefined;
}
