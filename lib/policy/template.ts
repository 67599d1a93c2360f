/** The policy that `magus init` writes. As it stands, it changes nothing. */
export const TEMPLATE =
  `// How magus guards this workspace. A tightening applies at once, and a loosening once
// it is committed. \`magus policy check\` tests this file.
{
  // A built-in rule's decision: deny, ask, advise or off. \`magus describe rules\` lists them.
  "rules": {
    // "stage-all": "deny",
  },

  // Rules of your own. Arguments match in any order and may be globs.
  "commands": [
    // {
    //   "name": "no-deploy", "decision": "deny", "program": "fly", "args": ["deploy"],
    //   "reason": "Deploys go through CI.", "use": "gh workflow run deploy",
    //   "catches": ["fly deploy -a shop"], "passes": ["fly status"],
    // },
  ],
  "writes": [
    // { "name": "migrations", "decision": "ask", "paths": ["db/migrations"], "reason": "They have run." },
  ],

  // Generated files that no header or .gitattributes marks, each with the command that makes it.
  "generated": {
    // "docs/api/**": "make docs",
  },
}
`;

/** The policy that `magus init --user` writes. As it stands, it changes nothing. */
export const USER_TEMPLATE =
  `// How magus guards every workspace of yours. No repository can loosen what is set here, and
// "in" limits an entry to one of them. \`magus policy check\` tests this file.
{
  // A built-in rule's decision: deny, ask, advise or off. \`magus describe rules\` lists them.
  // Naming a rule, even at its default, keeps a repository from lowering it.
  "rules": {
    // "hook-wiring": "ask",
    // "stage-all": { "decision": "off", "in": "~/notes" },
  },

  // Rules of your own: "commands", "writes", "reads", "spawns" and "tools".
  "tools": [
    // { "name": "no-merge", "decision": "ask", "tool": "github/merge_*", "reason": "I merge." },
  ],

  // What a rule lets through. \`magus allow <ref> --always\` adds to this list.
  "exceptions": [],
}
`;
