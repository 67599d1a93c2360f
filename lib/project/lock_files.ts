export interface LockFile {
  readonly manager: string;
  /** The file beside it that people edit. */
  readonly manifest: string;
  /** Brings it up to date with the manifest. */
  readonly refresh: string;
}

const ROWS: readonly [name: string, manifest: string, refresh: string][] = [
  ["pnpm-lock.yaml", "package.json", "pnpm install"],
  ["yarn.lock", "package.json", "yarn install"],
  ["bun.lock", "package.json", "bun install"],
  ["bun.lockb", "package.json", "bun install"],
  ["package-lock.json", "package.json", "npm install"],
  ["npm-shrinkwrap.json", "package.json", "npm install"],
  ["deno.lock", "deno.json", "deno install"],
  ["uv.lock", "pyproject.toml", "uv lock"],
  ["poetry.lock", "pyproject.toml", "poetry lock"],
  ["pdm.lock", "pyproject.toml", "pdm lock"],
  ["Pipfile.lock", "Pipfile", "pipenv lock"],
  ["Cargo.lock", "Cargo.toml", "cargo update --workspace"],
  ["go.sum", "go.mod", "go mod tidy"],
  ["Gemfile.lock", "Gemfile", "bundle install"],
  ["composer.lock", "composer.json", "composer update --lock"],
  ["mix.lock", "mix.exs", "mix deps.get"],
  ["pubspec.lock", "pubspec.yaml", "dart pub get"],
  ["flake.lock", "flake.nix", "nix flake lock"],
];

export function lockFileNamed(name: string): LockFile | undefined {
  const [, manifest, refresh] = ROWS.find(([lock]) => lock === name) ?? [];
  return manifest && refresh ? { manager: refresh.split(" ")[0]!, manifest, refresh } : undefined;
}

/** The lock files that `managers` write, in order of precedence. */
export function lockFilesOf(managers: readonly string[]): string[] {
  return ROWS.map(([name]) => name).filter((name) =>
    managers.includes(lockFileNamed(name)!.manager)
  );
}
