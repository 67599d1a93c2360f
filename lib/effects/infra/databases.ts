import { isBeneath } from "../../base/paths.ts";
import { tableOf } from "../../base/text.ts";
import type { Input, Invocation } from "../../shell/invocation.ts";
import { Options, type OptionSpec } from "../../shell/options.ts";
import { inputNamed, pathOf, type Sources, textOf } from "../../shell/output.ts";
import { HOLES, textsOf } from "../../shell/word.ts";
import { destructiveStatement } from "./sql.ts";

/** A database's command-line client. Its `run` option holds code, and `file` names a script. */
interface Client {
  options: OptionSpec;
  /** The destructive part of some code, if it has one. */
  inspect(code: string): string | undefined;
  /** The operands from this one on are code too. */
  codeFrom?: number;
  /** The first operand is the database's own file. */
  embedded?: boolean;
  singleDash?: boolean;
  abbreviates?: boolean;
}

const JS_INERT = /\/\/.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;

function mongoWipe(code: string): string | undefined {
  const call = /\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\}\s*)?[,)]/.exec(
    code.replace(JS_INERT, '""'),
  );
  return call ? `${call[1] ?? call[2]}()` : undefined;
}

function redisWipe(code: string): string | undefined {
  return /^\s*(flushall|flushdb)\b|^\s*(?:del|unlink)(?= …$)|(?<=redis\.p?call\(["'])flush(all|db)/im
    .exec(code)?.[0].trim();
}

function sql(options: OptionSpec, more: Partial<Client> = {}): Client {
  return { options, inspect: destructiveStatement, ...more };
}

const clientOf = tableOf<Client>(() => ({
  "psql pgcli usql": sql(
    "c|command|run= f|file= d|dbname= h|host= p|port= U|username= v|set|variable= o|output= F= P= L= R= T=",
    { abbreviates: true },
  ),
  "mysqlsh cqlsh cockroach": sql("e|execute|run= f|file= u= h= p=?"),
  "mysql mariadb mycli": sql(
    "e|execute|init-command|init-command-add|run= u|user= h|host= P|port= D|database= S|socket= p|password=?",
  ),
  "sqlite3 sqlite duckdb litecli": sql(
    `c|s|cmd|run= init|f|file= separator= newline= nullvalue= vfs= mmap= maxsize= escape= nonce=
    lookaside== pagecache==`,
    {
      codeFrom: 1,
      embedded: true,
      singleDash: true,
    },
  ),
  "clickhouse clickhouse-client snowsql": sql("q|query|run= f|queries-file|file="),
  sqlcmd: sql("q|Q|run= i|file= S= U= P= d="),
  "sqlplus isql": sql(""),
  "bq turso": sql("", {
    codeFrom: 0,
    inspect: (code) => destructiveStatement(code.replace(/^(query|db shell \S+) /, "")),
  }),
  wrangler: sql("command|run= file="),
  "mongo mongosh": {
    options: "eval|run= f|file= u|username= p|password= host= port=",
    inspect: mongoWipe,
  },
  "redis-cli valkey-cli keydb-cli": {
    options:
      `h= p= a= n= u= s= r= i= d= D= t= X= user= pass= name= pattern= count= sni= cacert= cacertdir=
      cert= key= cluster== eval|file=`,
    inspect: redisWipe,
    codeFrom: 0,
  },
}));

function isThrowaway(
  options: Options,
  { cwd, place }: Invocation,
  { workspace }: Sources,
): boolean {
  const [file] = options.operands;
  if (!file || file.text === ":memory:" || place === "throwaway") return true;
  const path = place === "here" ? pathOf(file, cwd) : undefined;
  if (path === undefined) return false;
  const real = workspace.disk.real(path);
  const isOurs = isBeneath(real, workspace.root) || isBeneath(real, workspace.home);
  return !isOurs && workspace.tempFolders.some((folder) => isBeneath(real, folder));
}

/** What the code given to a database client would destroy. */
export function databaseDestruction(invocation: Invocation, sources: Sources): string | undefined {
  const client = clientOf(invocation.program);
  if (!client) return undefined;
  const options = new Options(invocation.args, client.options, {
    exact: !client.abbreviates,
    singleDash: client.singleDash,
  });
  if (
    options.has("help", "version", "dry_run", "readonly") ||
    (client.embedded && isThrowaway(options, invocation, sources))
  ) return undefined;
  const operands = textsOf(options.operands.slice(client.codeFrom ?? Infinity)).join(
    client.embedded ? ";" : " ",
  );
  const inputs: Input[] = [
    invocation.stdin,
    ...options.values("file").map((file) => inputNamed(file, invocation)),
  ];
  const substituted = [...options.values("run"), ...options.operands].flatMap(({ origins }) =>
    origins
  )
    .flatMap((origin) => origin.kind === "output" ? [origin.input] : []);
  const codes = [
    ...textsOf(options.values("run")),
    operands,
    ...[...inputs, ...substituted].map((input) => textOf(input, sources) ?? ""),
  ];
  for (const code of codes) {
    const found = client.inspect(
      code.replace(HOLES, "…").replace(/\s{2,}/g, (gap) => gap.includes("\n") ? "\n" : " "),
    );
    if (found) return `run \`${found.slice(0, 100)}\` on a database`;
  }
}
