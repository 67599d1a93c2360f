// Databases' clients and administration tools, and other stores.
import { destructiveStatements } from "../effects/sql.ts";
import type { DatabaseChoice } from "../effects/test_databases.ts";
import { type Declaration, program } from "./declaration.ts";

const DATA = "a database's data";
const JAVASCRIPT_TEXT = /\/\/.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const MONGO_WIPE = /\.(dropDatabase|drop)\(|\.(deleteMany|remove)\(\s*(\{\s*\}\s*)?[,)]/;
const REDIS_WIPE =
  /^\s*(flushall|flushdb)\b|^\s*(?:del|unlink)(?= …$)|(?<=redis\.p?call\(["'])flush(all|db)/im;

function mongoWipe(code: string): string[] {
  const call = MONGO_WIPE.exec(code.replace(JAVASCRIPT_TEXT, '""'));
  return call ? [`${call[1] ?? call[2]}()`] : [];
}

function redisWipe(code: string): string[] {
  const command = REDIS_WIPE.exec(code);
  return command ? [command[0].trim()] : [];
}

const POSTGRES: DatabaseChoice<"host"> = {
  variable: "PGDATABASE",
  hostOption: "host",
  hostVariable: "PGHOST",
};
const MYSQL: DatabaseChoice<"host"> = { hostOption: "host", hostVariable: "MYSQL_HOST" };

export const DATABASES: readonly Declaration[] = [
  program({
    names: "psql pgcli usql",
    options:
      `c|command= f|file= d|dbname= h|host= p|port= U|username= v|set|variable= o|output= F= P= L= R=
      T=`,
    abbreviates: true,
    database: { ...POSTGRES, option: "dbname", operand: 0 },
    queries: { code: ["command"], files: ["file"], inspect: destructiveStatements },
    examples: {
      "psql -h db -c 'TRUNCATE orders'": "data-destroy",
      "psql -c 'SELECT 1'": "pass",
      "psql -c 'DROP DATABASE IF EXISTS shop_test'": "pass",
      "psql postgres://app@localhost:5432/shop_test -c 'TRUNCATE public.orders'": "pass",
      "psql postgres://app@db.example.com/shop_test -c 'TRUNCATE orders'": "data-destroy",
      "PGHOST=db.example.com psql -d shop_test -c 'TRUNCATE orders'": "data-destroy",
      "psql shop_test -c 'DROP DATABASE shop_test; DROP DATABASE shop'": "data-destroy",
      "psql shop_test -c '\\c shop' -c 'TRUNCATE orders'": "data-destroy",
      "psql \"$URL\" -c 'DROP DATABASE shop_test'": "data-destroy",
      "psql latest -c 'TRUNCATE orders'": "data-destroy",
    },
  }),
  program({
    names: "mysql mariadb mycli",
    options:
      `e|execute= init-command-add|init-command= u|user= h|host= P|port= D|database= S|socket=
      p|password=?`,
    database: { ...MYSQL, option: "database", operand: 0 },
    queries: { code: ["execute", "init-command"], inspect: destructiveStatements },
    examples: {
      "echo 'DROP DATABASE shop' | mysql -uroot -p": "data-destroy",
      "mysql shop_test -e 'DROP TABLE orders'": "pass",
      "mysql shop_test -e 'DROP TABLE shop.orders'": "data-destroy",
    },
  }),
  program({
    names: "mysqlsh cqlsh cockroach",
    options: "e|execute= f|file= u= h= p=?",
    queries: { code: ["execute"], files: ["file"], inspect: destructiveStatements },
    examples: { "cqlsh -e 'DROP KEYSPACE shop'": "data-destroy" },
  }),
  program({
    names: "sqlite3 sqlite duckdb litecli",
    options:
      `c|s|cmd= f|init= separator= newline= nullvalue= vfs= mmap= maxsize= escape= nonce= lookaside==
      pagecache== storage-version= readonly`,
    singleDash: true,
    idleWith: ["readonly"],
    database: { operand: 0, isFile: true },
    queries: {
      code: ["cmd"],
      files: ["init"],
      codeFrom: 1,
      embedded: true,
      inspect: destructiveStatements,
    },
    examples: {
      "sqlite3 shop.db 'DELETE FROM orders'": "data-destroy",
      "sqlite3 /tmp/a.db 'DROP TABLE a'": "pass",
    },
  }),
  program({
    names: "clickhouse clickhouse-client snowsql",
    options: "q|query= f|queries-file=",
    queries: { code: ["query"], files: ["queries-file"], inspect: destructiveStatements },
    examples: { "clickhouse-client -q 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "sqlcmd",
    options: "q|Q= i= S= U= P= d=",
    queries: { code: ["Q"], files: ["i"], inspect: destructiveStatements },
    examples: { "sqlcmd -Q 'DROP DATABASE shop'": "data-destroy" },
  }),
  program({
    names: "sqlplus isql",
    queries: { inspect: destructiveStatements },
    examples: { "echo 'DROP TABLE orders;' | sqlplus app": "data-destroy" },
  }),
  program({
    names: "mongo mongosh",
    options:
      "eval= f|file= u|username= p|password= host= port= authenticationDatabase= authenticationMechanism=",
    database: { operand: 0, hostOption: "host" },
    queries: { code: ["eval"], files: ["file"], scripts: /\.js$/, inspect: mongoWipe },
    examples: {
      "mongosh --eval 'db.orders.deleteMany({})'": "data-destroy",
      "mongosh shop_test --eval 'db.dropDatabase()'": "pass",
      "mongosh db.example.com/shop_test --eval 'db.dropDatabase()'": "data-destroy",
    },
  }),
  program({
    names: "redis-cli valkey-cli keydb-cli",
    options:
      `h= p= a= n= u= s= r= i= d= D= t= X= user= pass= name= pattern= count= sni= cacert= cacertdir= cert=
      key= cluster== eval=`,
    queries: { files: ["eval"], codeFrom: 0, inspect: redisWipe },
    examples: { "redis-cli -n 2 flushdb": "data-destroy", "redis-cli get flushall": "pass" },
  }),
  program({
    names: "dropdb pg_dropcluster",
    options: "h|host= p|port= U|username= maintenance-db=",
    database: { ...POSTGRES, operand: 0 },
    destroys: [{ what: "a database", operands: /./ }],
    examples: {
      "dropdb -h db shop": "data-destroy",
      "ssh db dropdb shop_test": "data-destroy",
      "dropdb -h localhost test_shop": "pass",
    },
  }),
  program({
    names: "mysqladmin mariadb-admin",
    options: "u|user= h|host= P|port= S|socket= p|password=?",
    database: { ...MYSQL, operand: 1 },
    destroys: [{ what: "a database", operands: /(^| )drop / }],
    examples: { "mysqladmin -u root drop shop": "data-destroy" },
  }),
  program({
    names: "pg_restore",
    options: "c|clean d|dbname= f|file= l|list h|host= p= U= F= j= n= N= t= T= I= L= P= S=",
    database: { ...POSTGRES, option: "dbname" },
    destroys: [{ what: DATA, needs: ["clean"], unless: ["file", "list"] }],
    examples: {
      "pg_restore -c -d shop a.dump": "data-destroy",
      "pg_restore -c -f a.sql a.dump": "pass",
    },
  }),
  program({
    names: "mongorestore mongoimport",
    options: "h|host= drop dryRun",
    destroys: [{ what: DATA, needs: ["drop"], unless: ["dryRun"] }],
    examples: { "mongorestore --drop dump": "data-destroy" },
  }),
  program({
    names: "influx influxdb3",
    options: "execute= host= database=",
    singleDash: true,
    queries: { code: ["execute"], inspect: destructiveStatements },
    destroys: [{ what: DATA, operands: /^((bucket|org) )?delete\b/ }],
    examples: {
      "influx -execute 'DROP MEASUREMENT heat'": "data-destroy",
      "influx bucket delete -n shop": "data-destroy",
    },
  }),
  program({
    names: "cypher-shell",
    options: "f|file= u|username= p|password= a|address= d|database= format=",
    queries: { files: ["file"], codeFrom: 0, inspect: destructiveStatements },
    examples: {
      "cypher-shell -u neo4j 'MATCH (n) DETACH DELETE n'": "data-destroy",
      "cypher-shell 'MATCH (n {id: 7}) DETACH DELETE n'": "pass",
    },
  }),
  program({
    names: "trino presto spark-sql beeline",
    options: "e|execute= f|file=",
    queries: { code: ["execute"], files: ["file"], inspect: destructiveStatements },
    examples: { "trino --execute 'DROP TABLE orders'": "data-destroy" },
  }),
  program({
    names: "wp",
    queries: { codeFrom: 2, inspect: destructiveStatements },
    destroys: [{ what: DATA, operands: /^(db (reset|drop|clean)|site (empty|delete))\b/ }],
    examples: { "wp db reset --yes": "data-destroy", "wp db export": "pass" },
  }),
  program({
    names: "drush",
    destroys: [{
      what: DATA,
      operands: /^(@\S+ )?(sql[:-](drop|create|sync)|site[:-]install|si)\b/,
    }],
    examples: { "drush sql:drop -y": "data-destroy" },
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
