import { isEveryday } from "../../shell/everyday.ts";
import type { Invocation } from "../../shell/invocation.ts";
import { Options } from "../../shell/options.ts";
import { inputNamed } from "../../shell/output.ts";
import { tail, textsOf, type Word } from "../../shell/word.ts";
import { downloadOf } from "../downloads.ts";
import type { Disclose } from "../effect.ts";
import { isRemotePath, RSYNC_OPTIONS, SCP_OPTIONS } from "../files/transfer.ts";
import type { Secret, SecretFlow } from "./flow.ts";

const SENDS_STDIN =
  /^(nc|ncat|netcat|socat|telnet|ssh|mail|mailx|sendmail|mutt|http|https|xh|pastebinit)$/;
const SENDS_FILES =
  /^(gh (gist create|release upload)|aws s3 (cp|sync|mv) (?!s3:)|(gsutil|gcloud storage) (-m )?(cp|rsync) (?!gs:)|rclone (copy|sync)|az storage blob upload)/;

/** What an invocation sends to another machine. A secret in a header is being used, not sent. */
function uploads(by: Invocation, flow: SecretFlow): (Secret | undefined)[] {
  const { program, args } = by;
  if (isEveryday(program)) return [];
  const inFile = (word: Word): Secret | undefined => flow.inInput(inputNamed(word, by), by);
  const inTree = (word: Word): Secret | undefined =>
    flow.inFile(word, by, /(^|\/)\.\w+\/?$/.test(word.text));
  const download = downloadOf(by);
  if (download) {
    const { options, urls } = download;
    if (
      urls.every(({ text }) => /^(\w+:\/\/)?(localhost|127\.[\d.]+|\[::1\])([:/]|$)/.test(text))
    ) return [];
    const bodies = options.values("data").map((word) => {
      const [marker] = /^[^=@]*(=?@|=<)/.exec(word.text) ?? [];
      return marker
        ? inFile(flow.sources.line.holes.word(tail(word, marker.length).text.replace(/;.*/, "")))
        : flow.inWord(word, by);
    });
    const inUrls = urls.map((url) => flow.inWord(url, by)).filter((secret) => secret?.path);
    return [...bodies, ...inUrls, ...options.values("upload-file").map(inFile)];
  }
  if (program === "scp" || program === "rsync") {
    const options = new Options(args, program === "scp" ? SCP_OPTIONS : RSYNC_OPTIONS, {
      exact: true,
    });
    const destination = options.operands.at(-1);
    return destination && isRemotePath(destination) && !options.has("dry-run")
      ? options.operands.slice(0, -1).map(inTree)
      : [];
  }
  if (SENDS_STDIN.test(program)) return [flow.inInput(by.stdin, by)];
  if (
    !/^(gh|aws|gsutil|gcloud|rclone|az)$/.test(program) ||
    !SENDS_FILES.test(`${program} ${textsOf(args.slice(0, 4)).join(" ")}`)
  ) return [];
  return [flow.inInput(by.stdin, by), ...args.map(inTree)];
}

/** The secret that an invocation shows to the model or sends away. */
export function disclosureOf(by: Invocation, flow: SecretFlow): Disclose | undefined {
  const uploaded = uploads(by, flow).find(Boolean);
  if (uploaded) return { kind: "disclose", by, how: "upload", ...uploaded };
  const printed = by.stdout.destination === "terminal" ? flow.printedBy(by) : undefined;
  return printed && { kind: "disclose", by, how: "print", ...printed };
}
