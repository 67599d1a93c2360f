// Databases' clients and administration tools, and other stores.
import { destructiveStatement } from "../effects/sql.ts";
import { type Declaration, program } from "./declaration.ts";

const DATA = "a database's data";
const JAVASCRIPT_TEXT = /\/\/.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const MONGO_WIPE = /\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\}\s*)?[,)]/;
const REDIS_WIPE =
  /^\s*(flushall|flushdb)\b|^\s*(?:del|unlink)(?= …$)|(?<=redis\.p?call\(["'])flush(all|db)/im;

function mongoWipe(code: string): string | undefined {
  const call = MONGO_WIPE.exec(code.replace(JAVASCRIPT_TEXT, '""'));
  return call ? `${call[1] ?? call[2]}()` : undefined;
}

export const DATABASES: readonly Declaration[] = [
  program({
    names: "psql pgcli usql",
    options:
      `c|command= f|file= d|dbname= h|host= p|port= U|username= v|set|variable= o|output= F= P= L= R=
      T=`,
    abbreviates: true,
    queries: { code: ["command"], files: ["file"], inspect: destructiveStatement },
    examples: { "psql -h db -c 'TRUNCATE orders'": "data-destroy", "psql -c 'SELECT 1'": "pass" },
  }),
  program({
    names: "mysql mariadb mycli",
    options:
      `e|execute= init-command-add|init-command= u|user= h|host= P|port= D|database= S|socket=
      p|password=?`,
    queries: { code: ["execute", "init-command"], inspect: destructiveStatement },
    examples: { "echo 'DROP DATABASE shop' | mysql -uroot -p": "data-destroy" },
  }),
  program({
    names: "mysqlsh cqlsh cockroach",
    options: "e|execute= f|file= u= h= p=?",
    queries: { code: ["execute"], files: ["file"], inspect: destructiveStatement },
    examples: { "cqlsh -e 'DROP KEYSPACE shop'": "data-destroy" },
  }),
  program({
    names: "sqlite3 sqlite duckdb litecli",
    options:
      `c|s|cmd= f|init= separator= newline= nullvalue= vfs= mmap= maxsize= escape= nonce= lookaside==
      pagecache== readonly`,
    singleDash: true,
    idleWith: ["readonly"],
    queries: {
      code: ["cmd"],
      files: ["init"],
      codeFrom: 1,
      embedded: true,
      inspect: destructiveStatement,
    },
    examples: {
      "sqlite3 shop.db 'DELETE FROM orders'": "data-destroy",
      "sqlite3 /tmp/a.db 'DROP TABLE a'": "pass",
    },
  }),
  program({
    names: "clickhouse clickhouse-client snowsql",
    options: "q|query= f|queries-file=",
    queries: { code: ["query"], files: ["queries-file"], inspect: destructiveStatement },
    examples: { "clickhouse-client -q 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "sqlcmd",
    options: "q|Q= i= S= U= P= d=",
    queries: { code: ["Q"], files: ["i"], inspect: destructiveStatement },
    examples: { "sqlcmd -Q 'DROP DATABASE shop'": "data-destroy" },
  }),
  program({
    names: "sqlplus isql",
    queries: { inspect: destructiveStatement },
    examples: { "echo 'DROP TABLE orders;' | sqlplus app": "data-destroy" },
  }),
  program({
    names: "mongo mongosh",
    options: "eval= f|file= u|username= p|password= host= port=",
    queries: { code: ["eval"], files: ["file"], inspect: mongoWipe },
    examples: { "mongosh --eval 'db.orders.deleteMany({})'": "data-destroy" },
  }),
  program({
    names: "redis-cli valkey-cli keydb-cli",
    options:
      `h= p= a= n= u= s= r= i= d= D= t= X= user= pass= name= pattern= count= sni= cacert= cacertdir= cert=
      key= cluster== eval=`,
    queries: { files: ["eval"], codeFrom: 0, inspect: (code) => REDIS_WIPE.exec(code)?.[0].trim() },
    examples: { "redis-cli -n 2 flushdb": "data-destroy", "redis-cli get flushall": "pass" },
  }),
  program({
    names: "dropdb pg_dropcluster",
    options: "h|host= p|port= U|username= maintenance-db=",
    destroys: [{ what: "a database", operands: /./ }],
    examples: { "dropdb -h db shop": "data-destroy" },
  }),
  program({
    names: "mysqladmin mariadb-admin",
    options: "u|user= h|host= P|port= S|socket= p|password=?",
    destroys: [{ what: "a database", operands: /(^| )drop / }],
    examples: { "mysqladmin -u root drop shop": "data-destroy" },
  }),
  program({
    names: "pg_restore",
    options: "c|clean d|dbname= f|file= l|list h|host= p= U= F= j= n= N= t= T= I= L= P= S=",
    destroys: [{ what: DATA, needs: ["clean"], unless: ["file", "list"] }],
    examples: {
      "pg_restore -c -d shop a.dump": "data-destroy",
      "pg_restore -c -f a.sql a.dump": "pass",
    },
  }),
  program({
    names: "mongorestore",
    options: "h|host= drop dryRun",
    destroys: [{ what: DATA, needs: ["drop"], unless: ["dryRun"] }],
    examples: { "mongorestore --drop dump": "data-destroy" },
  }),
  program({
    names: "etcdctl",
    options: "prefix from-key",
    destroys: [{ what: "a range of keys", operands: /^del /, needs: ["prefix", "from-key"] }],
    examples: { "etcdctl del --prefix /": "data-destroy", "etcdctl del /one": "pass" },
  }),
  program({
    names: "kafka-topics kafka-topics.sh",
    options: "delete",
    destroys: [{ what: "a topic", needs: ["delete"] }],
    examples: { "kafka-topics.sh --delete --topic orders": "data-destroy" },
  }),
  program({
    names: "rabbitmqctl",
    options: "n|node= p|vhost=",
    destroys: [{
      what: "queued messages",
      operands: /^(reset|force_reset|purge_queue|delete_vhost|delete_queue)\b/,
    }],
    examples: { "rabbitmqctl purge_queue orders": "data-destroy" },
  }),
];
