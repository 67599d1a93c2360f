import { basename } from "@std/path";
import type { Invocation } from "../shell/invocation.ts";
import { Options } from "../shell/options.ts";
import { literal, type Word } from "../shell/word.ts";

/** Every option whose value is sent as the request's body is named `data`. */
const CURL_OPTIONS =
  `o|output= O|remote-name-all|remote-name T|upload-file= H|header= X|request= u|user= A|user-agent=
  d|F|form|json|data-raw|data-binary|data-urlencode|data-ascii|form-string|url-query|data= e|referer= b|cookie=
  c|cookie-jar= m|max-time= w|write-out= x|proxy= K|config= E|cert= key= cacert= D|dump-header= r|range=
  C|continue-at= url= proto= retry= retry-delay= connect-timeout= resolve= output-dir= I|head
  U|proxy-user= Y|speed-limit= y|speed-time= z|time-cond= Q|quote= limit-rate= max-redirs= max-filesize=
  retry-max-time= noproxy= interface= connect-to= capath= netrc-file= aws-sigv4= trace= trace-ascii= stderr=
  oauth2-bearer= unix-socket= h|help V|version`;

const WGET_OPTIONS =
  `O|output-document|output= o|output-file= P|directory-prefix|output-dir= a|append-output= w|wait= l|level= A|accept= R|reject=
  limit-rate= waitretry= read-timeout= connect-timeout= ca-certificate= U|user-agent= header=
  post-data|body-data|data= post-file|body-file|upload-file= t|tries= T|timeout= i|input-file= e|execute=
  user= password= method|request= spider|head h|help V|version`;

export interface Download {
  readonly options: Options;
  readonly urls: readonly Word[];
  /** Where it saves: a file that it was given, or the last segment of a URL. */
  readonly files: readonly { word: Word; named: boolean }[];
}

/** A `curl` or `wget`, read. */
export function downloadOf({ program, args }: Invocation): Download | undefined {
  if (program !== "curl" && program !== "wget") return undefined;
  const options = new Options(args, program === "curl" ? CURL_OPTIONS : WGET_OPTIONS, {
    exact: true,
  });
  if (options.has("help", "version")) return undefined;
  const urls = [...options.operands, ...options.values("url")];
  const savesByName = program === "wget"
    ? !options.has("output", "head")
    : options.has("remote-name");
  const given = options.values("output").filter(({ text }) =>
    !/^(-|\/dev\/(null|stdout))$/.test(text)
  );
  const files = [
    ...given.map((word) => ({ word, named: true })),
    ...(savesByName ? urls : []).filter((word) => word.known).map((word) => ({
      word,
      named: false,
    })),
  ];
  const folder = options.value("output-dir");
  // wget's `-O` pays no heed to the folder.
  if (!folder?.known || (program === "wget" && given.length > 0)) return { options, urls, files };
  const inFolder = files.map(({ word, named }) => ({
    word: word.known ? literal(`${folder.text}/${named ? word.text : basename(word.text)}`) : word,
    named: true,
  }));
  return { options, urls, files: inFolder };
}
