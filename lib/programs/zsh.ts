// The commands that zsh has built in, and bash has not.
import { targetsOf } from "../effects/targets.ts";
import { formatted, printed } from "../shell/printf.ts";
import { textsOf } from "../shell/word.ts";
import { type Declaration, program } from "./declaration.ts";

export const ZSH_BUILTINS: readonly Declaration[] = [
  program({
    names: "print",
    options: "l n N r R f= u= v= C= x= X=",
    leading: true,
    succeeds: true,
    noHiddenWrites: true,
    printsArguments: (options) => !options.has("v"),
    takesText: true,
    writesGivenText: true,
    prints({ options }) {
      const texts = textsOf(options.operands);
      const format = options.value("f");
      if (format) return formatted([format.text, ...texts]);
      const end = options.has("N") ? "\0" : "\n";
      const text = printed(texts, options.has("l", "N") ? end : " ", options.has("r", "R"));
      return options.has("n") ? text : text + end;
    },
    lists: ({ options, invocation }, sources) =>
      options.operands.flatMap((word) => targetsOf(word, invocation, sources)),
    examples: {
      "print -r -- $API_TOKEN": "secret-read",
      "print -l src | xargs rm -r": "delete-work",
      "print rm -rf src": "pass",
    },
  }),
  program({
    names: "setopt unsetopt emulate chdir autoload zmodload",
    rawArguments: true,
    noHiddenWrites: true,
  }),
];
