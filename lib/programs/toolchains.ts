// Compilers, test runners, linters and formatters.
import { type Declaration, program } from "./declaration.ts";
import { DATABASE_RESET } from "./migrations.ts";
import { PUBLISH_COMMAND, WITHDRAWAL } from "./registries.ts";
import { commandOf, NEVER_ENDS, watchesWith } from "./waiting.ts";

export const WEB_FILES =
  ".js .jsx .mjs .cjs .ts .tsx .mts .json .jsonc .css .scss .html .vue .svelte";
const PYTHON_FILES = ".py .pyi";
const PACKAGE = ["package.json", "project.json"];

const BLACK_OPTIONS =
  `diff check-only|check c|code= stdin-filename= l|line-length= config= t|target-version=
  profile= exclude= extend-exclude= cache-dir=`;

function formatsPython(names: string): Declaration {
  return program({
    names,
    options: BLACK_OPTIONS,
    job: "format",
    noHiddenWrites: true,
    formats: { endings: PYTHON_FILES, unless: ["diff", "check", "code", "stdin-filename"] },
  });
}

function biome(names: string, job: "format" | "lint"): Declaration {
  return program({
    names,
    options: "fix|apply|apply-unsafe|write config-path=",
    job,
    noHiddenWrites: true,
    formats: { endings: WEB_FILES, needs: ["write"] },
  });
}

const WEB: readonly Declaration[] = [
  program({
    names: "prettier",
    options: "w|write config= ignore-path= parser= plugin= log-level= print-width= tab-width=",
    npmTool: true,
    job: "format",
    noHiddenWrites: true,
    formats: { endings: `${WEB_FILES} .md .yml .yaml`, needs: ["write"] },
    examples: {
      "prettier --write AGENTS.md": "instruction-write",
      "prettier --check AGENTS.md": "pass",
    },
  }),
  program({
    names: "eslint oxlint stylelint",
    options: "fix c|config= ext= f|format= rule= ignore-pattern= max-warnings= o|output-file=",
    outputs: ["output-file"],
    npmTool: true,
    job: "lint",
    noHiddenWrites: true,
    formats: { endings: WEB_FILES, needs: ["fix"] },
  }),
  program({
    names: "biome",
    npmTool: true,
    subcommands: [biome("format", "format"), biome("check lint", "lint")],
  }),
  program({
    names: "dprint",
    subcommands: [program({
      names: "fmt",
      options: "c|config=",
      job: "format",
      formats: { endings: `${WEB_FILES} .md .yml .yaml` },
    })],
  }),
  program({
    names: "tsc",
    options: "noEmit",
    npmTool: true,
    job: "build",
    manifests: PACKAGE,
    noHiddenWrites: ["noEmit"],
    waits: watchesWith("-w --watch"),
    examples: { "tsc -w": "interactive" },
  }),
  program({ names: "vue-tsc", job: "types", manifests: PACKAGE }),
  program({ names: "svelte-check", job: "types" }),
  program({
    names: "jest",
    npmTool: true,
    job: "test",
    manifests: PACKAGE,
    waits: watchesWith("--watch --watchAll"),
    examples: { "jest --watchAll": "interactive" },
  }),
  program({
    names: "vitest",
    options: "w|watch",
    npmTool: true,
    job: "test",
    manifests: PACKAGE,
    waits({ options, args }) {
      if (!options.holds(["watch"]) && !/^(watch|dev)$/.test(args[0]?.text ?? "")) return undefined;
      const rest = args.filter(({ text }) => !/^(watch|dev|run|-w|--watch)$/.test(text));
      return { why: NEVER_ENDS, instead: commandOf("vitest", "run", ...rest) };
    },
    examples: { "vitest watch": "interactive", "vitest --watch=false": "pass" },
  }),
  program({ names: "mocha", npmTool: true, job: "test", waits: watchesWith("-w --watch") }),
  program({
    names: "playwright",
    npmTool: true,
    subcommands: [program({ names: "test", job: "test" })],
  }),
  program({ names: "rollup webpack", job: "build", waits: watchesWith("-w --watch") }),
  program({ names: "tsup", job: "build" }),
  program({
    names: "vite next astro",
    subcommands: [
      program({ names: "build", job: "build" }),
      program({ names: "lint", job: "lint" }),
    ],
  }),
];

const PYTHON: readonly Declaration[] = [
  program({ names: "pytest", aliases: "py.test", job: "test" }),
  formatsPython("black isort"),
  program({
    names: "ruff",
    subcommands: [
      formatsPython("format"),
      program({
        names: "check",
        options: `fix-only|fix diff stdin-filename= select= extend-select= ignore= config= exclude=
          output-format= target-version= cache-dir=`,
        job: "lint",
        noHiddenWrites: true,
        formats: { endings: PYTHON_FILES, needs: ["fix"], unless: ["diff", "stdin-filename"] },
      }),
    ],
  }),
  program({
    names: "autopep8 yapf clang-format",
    options: "i|in-place style=",
    noHiddenWrites: true,
    formats: { endings: ".py .c .h .cc .cpp .hpp", needs: ["in-place"] },
  }),
  program({ names: "flake8 pylint staticcheck", job: "lint", noHiddenWrites: true }),
  program({ names: "mypy pyright basedpyright", job: "types", noHiddenWrites: true }),
  program({ names: "ty", subcommands: [program({ names: "check", job: "types" })] }),
];

const GO: readonly Declaration[] = [
  program({
    names: "go",
    singleDash: true,
    subcommands: [
      program({ names: "test", job: "test" }),
      program({ names: "build", job: "build" }),
      program({ names: "vet", job: "lint", noHiddenWrites: true }),
      program({
        names: "fmt",
        options: "n mod=",
        job: "format",
        noHiddenWrites: true,
        formats: { endings: ".go", unless: ["n"] },
      }),
      program({ names: "version doc list", noHiddenWrites: true }),
    ],
  }),
  program({ names: "gotestsum", job: "test", standsFor: "go test" }),
  program({
    names: "gofmt goimports gofumpt",
    options: "w r= local=",
    singleDash: true,
    job: "format",
    noHiddenWrites: true,
    formats: { endings: ".go", needs: ["w"] },
  }),
  program({
    names: "golangci-lint",
    subcommands: [program({ names: "run", job: "lint" }), program({ names: "fmt", job: "format" })],
  }),
];

const RUST: readonly Declaration[] = [
  program({
    names: "cargo",
    // `cargo +nightly fmt` names a toolchain first.
    normalize: (args) => args[0]?.text.startsWith("+") ? args.slice(1) : args,
    options: "n|dry-run undo x|execute",
    manifests: ["Cargo.toml"],
    subcommands: [
      program({ names: "test nextest", job: "test" }),
      program({ names: "build", job: "build" }),
      program({ names: "clippy", job: "lint" }),
      program({ names: "check", job: "types" }),
      program({
        names: "fmt",
        options: "p|package= manifest-path=",
        job: "format",
        formats: { endings: ".rs" },
      }),
      program({ names: "watch", waits: () => ({ why: NEVER_ENDS }) }),
    ],
    destroys: [DATABASE_RESET],
    publishes: [
      { ...PUBLISH_COMMAND, preview: "--dry-run" },
      { ...WITHDRAWAL, operands: /^yank\b/, unless: ["undo"] },
      { what: "a release", operands: /^release\b/, needs: ["execute"] },
    ],
    examples: {
      "cargo publish -n": "pass",
      "cargo yank --undo shop@1.0.0": "pass",
      "cargo release patch": "pass",
      "cargo sqlx database reset": "data-destroy",
      "cargo watch -x test": "interactive",
    },
  }),
  program({
    names: "rustfmt",
    options: "edition= config= config-path= emit=",
    formats: {
      endings: ".rs",
      unless: (options) => (options.value("emit")?.text ?? "files") !== "files",
    },
  }),
  program({
    names: "rustup",
    subcommands: [program({ names: "run", wraps: { skips: 1 } })],
    examples: { "rustup run stable rm -r src": "delete-work" },
  }),
];

export const TOOLCHAINS: readonly Declaration[] = [
  ...WEB,
  ...PYTHON,
  ...GO,
  ...RUST,
  program({ names: "ava rspec phpunit", job: "test" }),
  program({
    names: "rubocop",
    options: "a|autocorrect A|autocorrect-all c|config= only=",
    job: "lint",
    formats: { endings: ".rb", needs: ["autocorrect", "autocorrect-all"] },
  }),
  program({
    names: "shfmt",
    options: "w|write i|indent= ln|language-dialect=",
    singleDash: true,
    noHiddenWrites: true,
    formats: { endings: ".sh .bash", needs: ["write"] },
  }),
  program({ names: "shellcheck", noHiddenWrites: true }),
  program({ names: "java gcc clang xcodebuild ffmpeg", singleDash: true }),
];
