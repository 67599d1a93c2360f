import assert from "node:assert/strict";
import { masked } from "../../lib/secrets/mask.ts";

// Put together here, so that no secret scanner takes this file for a leak.
const TAIL = "a1B2c3D4".repeat(4);

/** Each has its credential between ‹ and ›. */
const WITH_CREDENTIAL = [
  ...[
    "ghp_",
    "github_pat_",
    "glpat-",
    "sk-ant-",
    "sk_live_",
    "xoxb-",
    "npm_",
    "hf_",
    "AIza",
    "hvs.",
  ]
    .map((prefix) => `deploy ‹${prefix}${TAIL}› now`),
  `echo ‹AKIA${"Q7".repeat(8)}›`,
  `echo ‹eyJ${TAIL}.eyJ${TAIL}.${TAIL}› | jwt decode`,
  `echo '-----BEGIN OPENSSH PRIVATE KEY-----‹\n${TAIL}\n›-----END OPENSSH PRIVATE KEY-----'`,
  "psql postgres://app:‹p@ss!word›@db.example.com/shop",
  "redis-cli -u redis://:‹hunter2›@cache.example.com",
  `git clone https://‹${TAIL}›@example.com/shop.git`,
  `curl https://hooks.slack.com/services/‹T01/B02/${TAIL}›`,
  "curl -H 'Authorization: Bearer ‹hunter2›' example.com",
  'curl -H "Authorization: Basic ‹ZGV2Omh1bnRlcjI=›" example.com',
  "curl -H 'X-Api-Key: ‹hunter2›' -H 'Accept: */*' example.com",
  "curl -H 'PRIVATE-TOKEN: ‹hunter2›' example.com",
  "curl -H 'Cookie: ‹theme=dark; sid=hunter2›' example.com",
  "curl -u dev:‹hunter2› example.com",
  "curl 'https://example.com/?access_token=‹hunter2›&page=2'",
  `curl 'https://example.com/?key=‹${TAIL}›&page=2'`,
  `curl -d '{"user": "dev", "password": "‹hunter 2›"}' example.com`,
  "PGPASSWORD=‹hunter2› psql",
  "export DB_PASS='‹hunter 2›'; make",
  "export AWS_SECRET_ACCESS_KEY=‹hunter2/x›",
  'SECRET_KEY_BASE="‹hunter \\" 2›" rails s',
  "MYSQL_PWD=‹hunter\\ 2› mysql",
  `STRIPE_KEY=‹${TAIL}› npm start`,
  `echo 'token: ‹${TAIL}›' >> app.yml`,
  "deploy --password ‹hunter2› --yes",
  "deploy --api-key=‹hunter2› --yes",
  "vercel --token ‹hunter2›",
  "aws configure set aws_secret_access_key ‹hunter2›",
  "npm config set //example.com/:_authToken ‹hunter2›",
  "mysql -u root -p‹hunter2› shop",
  "docker login -u dev -p ‹hunter2› example.com",
  "sshpass -p ‹hunter2› ssh -p 22 example.com",
  "redis-cli -a ‹hunter2› ping",
  `psql -c "ALTER USER app PASSWORD '‹hunter2›'"`,
];

/** Model-written, and marked in the same way, with ⏎ for a new line. */
const HARD_FORMS = Deno.readTextFileSync(new URL("../fixtures/credentials.txt", import.meta.url))
  .trimEnd().split("\n").map((line) => line.replaceAll("⏎", "\n"));

const ORDINARY = [
  "git push origin agent/fix-login-011CUJ8x7Tq9Zr3LmV0xKpW2",
  "docker stop 0b9e7d1c-55aa-4f0e-9c3b-2f6d8a1e4c77 shop-api-7d9f8b6c54-x2kq9",
  "ls /tmp/tmp.Xa3bC9dE1f dist/assets/index-BxK3a9ZqT7mP2wL5nR8v.js",
  "rg 'fetchToStoreV2/fetchPackV2|TestHTTP2ServerWithTLS13' x86_64-unknown-linux-musl",
  'test -n "${API_KEY:-}" && grep "password=" app.log; echo "done"',
  "python3 -c 'login(password=args.password, token=token); key = read_key()'",
  "git commit -m 'Fix the token: it expired, and the bearer scheme changed'",
  "git checkout 3f786850e387550fdab836ed7e6dc881de23001b",
  "git push -u origin feature:main",
  "git clone ssh://git@example.com:22/shop.git",
  'grep -rn "password" src && grep -n "token" README.md',
  "sort --key=2 data.txt",
  "python3 -c 'print(sorted(rows, key=len), token == 1)'",
  "ssh -o PasswordAuthentication=no -p 2222 example.com",
  "docker run -u 1000:1000 -p 80:80 shop",
  "docker login --password-stdin example.com",
  "gh auth login --with-token < token.txt",
  "openssl req -key server.key -out server.csr",
  "mysql -u root -p shop",
  "mkdir login && mkdir -p src/auth",
  "llm --max-tokens 100 max_tokens=100",
  "TOKEN_FILE=/run/token PWD=/srv/app1/releases/current make",
  'curl -H "Authorization: Bearer $TOKEN" -u "dev:$PASSWORD" example.com',
  'API_TOKEN="$(pass show api)" PASSWORD=$1 ./deploy',
  "psql postgres://app:$PASSWORD@db.example.com/shop",
  "npm_config_ignore_scripts=true npm ci",
  "pip install sk-learn-extra-packages && grep hf_hub_download_cache -r .",
];

Deno.test("a credential is masked, and the command around it is kept", () => {
  for (const marked of [...WITH_CREDENTIAL, ...HARD_FORMS]) {
    const expected = marked.replace(/‹[^›]*›/g, "***");
    assert.equal(masked(marked.replace(/[‹›]/g, "")), expected);
    assert.equal(masked(expected), expected);
  }
});

Deno.test("a command with no credential stays as it is", () => {
  assert.deepEqual(ORDINARY.map(masked), ORDINARY);
});

// At this length, a pattern that takes quadratic time would run for minutes.
Deno.test("a credential is still found after half a megabyte of near misses", () => {
  const pieces = [
    "a",
    " ",
    "-",
    "eyJ-",
    "://:",
    "sk-",
    "key=",
    "token ",
    " -u",
    "set x",
    "-----BEGIN ",
  ];
  for (const piece of pieces) {
    const padding = piece.repeat(500_000 / piece.length);
    assert.match(masked(`${padding}; PASSWORD=hunter2`), /PASSWORD=\*\*\*$/, piece);
  }
});
