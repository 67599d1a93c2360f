// Programs that upload packages to a registry, or take them down again.
import type { Use } from "../effects/uses.ts";
import { type Declaration, program } from "./declaration.ts";

export const PACKAGE = { what: "a package" };
export const WITHDRAWAL = { verb: "withdraw", what: "a published version" };
export const PUBLISH_COMMAND: Use<never> = { ...PACKAGE, operands: /^publish( |$)/ };

export const REGISTRIES: readonly Declaration[] = [
  program({
    names: "twine",
    publishes: [{ ...PACKAGE, operands: /^upload / }],
    examples: {
      "python -m twine upload dist/*": "publish",
      "twine upload -r testpypi dist/*": "pass",
      "twine upload --repository-url http://localhost:8080 dist/*": "pass",
      "twine check dist/*": "pass",
    },
  }),
  program({
    names: "flit maturin",
    publishes: [{ ...PACKAGE, operands: /^(publish|upload)( |$)/ }],
    examples: { "maturin publish": "publish", "flit build": "pass" },
  }),
  program({
    names: "gem",
    publishes: [{ ...PACKAGE, operands: /^push / }, { ...WITHDRAWAL, operands: /^yank / }],
    examples: { "gem push shop-1.0.gem": "publish", "gem yank shop -v 1.0": "publish" },
  }),
  program({
    names: "mvn mvnw",
    options: "P|activate-profiles= pl|projects= f|file= s|settings=",
    singleDash: true,
    publishes: [{
      ...PACKAGE,
      operands: /(^| )(deploy(:deploy(-file)?)?|release:perform)( |$)/,
      unless: ({ names }) => names.some((name) => /^D(dryRun|maven\.deploy\.skip)$/.test(name)),
    }],
    examples: {
      "./mvnw -B clean deploy -DskipTests": "publish",
      "mvn release:perform -DdryRun=true": "pass",
      "mvn -pl deploy install": "pass",
    },
  }),
  program({
    names: "gradle gradlew",
    options: "m|dry-run x|exclude-task= task=",
    publishes: [{ ...PACKAGE, operands: /(^|[ :])publish(?!\w*Local)([A-Z]\w*)?( |$)/ }],
    examples: {
      "./gradlew :lib:publish": "publish",
      "./gradlew publishToMavenLocal": "pass",
      "gradle publish -m": "pass",
    },
  }),
  program({
    names: "nuget",
    publishes: [{ ...PACKAGE, operands: /^push / }, { ...WITHDRAWAL, operands: /^delete / }],
    examples: { "nuget push Shop.nupkg": "publish" },
  }),
  program({
    names: "dart flutter",
    options: "n|dry-run",
    publishes: [{ ...PACKAGE, operands: /^pub publish\b/ }],
    examples: { "dart pub publish --force": "publish", "flutter pub publish -n": "pass" },
  }),
  program({
    names: "pod",
    publishes: [
      { ...PACKAGE, operands: /^trunk push\b/ },
      { ...WITHDRAWAL, operands: /^trunk (delete|deprecate) / },
    ],
    examples: { "pod trunk push Shop.podspec": "publish", "pod install": "pass" },
  }),
  program({
    names: "lerna changeset jsr vsce ovsx",
    npmTool: true,
    publishes: [PUBLISH_COMMAND, { ...WITHDRAWAL, operands: /^unpublish\b/ }],
    examples: { "npx changeset publish": "publish", "npx vsce package": "pass" },
  }),
  program({
    names: "semantic-release release-it",
    options: "d|dry-run v|version release-version changelog",
    npmTool: true,
    publishes: [{ what: "a release", unless: ["release-version", "changelog"] }],
    examples: { "npx release-it --ci": "publish", "npx semantic-release -d": "pass" },
  }),
  program({
    names: "goreleaser",
    options: "snapshot skip= f|config= v|version",
    publishes: [{
      what: "a release",
      operands: /^(release)?$/,
      unless: (options) =>
        options.has("snapshot") ||
        options.values("skip").some(({ text }) => text.includes("publish")),
    }],
    examples: { "goreleaser release --clean": "publish", "goreleaser release --snapshot": "pass" },
  }),
];
