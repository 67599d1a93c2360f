// A unified diff of two texts. It cannot be git's, since undo works where there is no git.

const CONTEXT_LINES = 3;
/** Past this many pairs of lines, the differing middle is shown as removed and added whole. */
const MAX_COMPARISONS = 4_000_000;

interface Line {
  readonly mark: " " | "-" | "+";
  readonly text: string;
}

/** Each with its line ending, so that a missing last one is a difference. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function marked(mark: Line["mark"], texts: readonly string[]): Line[] {
  return texts.map((text) => ({ mark, text }));
}

/** Keeps a longest common subsequence, and marks the rest. */
function align(from: readonly string[], to: readonly string[]): Line[] {
  if (from.length * to.length > MAX_COMPARISONS) return [...marked("-", from), ...marked("+", to)];
  const width = to.length + 1;
  const lengths = new Uint16Array((from.length + 1) * width);
  const common = (row: number, column: number): number => lengths[row * width + column] ?? 0;
  for (let row = from.length - 1; row >= 0; row--) {
    for (let column = to.length - 1; column >= 0; column--) {
      lengths[row * width + column] = from[row] === to[column]
        ? common(row + 1, column + 1) + 1
        : Math.max(common(row + 1, column), common(row, column + 1));
    }
  }
  const lines: Line[] = [];
  let [row, column] = [0, 0];
  while (row < from.length && column < to.length) {
    if (from[row] === to[column]) {
      lines.push({ mark: " ", text: from[row++]! });
      column++;
    } else if (common(row + 1, column) >= common(row, column + 1)) {
      lines.push({ mark: "-", text: from[row++]! });
    } else {
      lines.push({ mark: "+", text: to[column++]! });
    }
  }
  return [...lines, ...marked("-", from.slice(row)), ...marked("+", to.slice(column))];
}

function compare(from: readonly string[], to: readonly string[]): Line[] {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return [
    ...marked(" ", from.slice(0, head)),
    ...align(from.slice(head, from.length - tail), to.slice(head, to.length - tail)),
    ...marked(" ", from.slice(from.length - tail)),
  ];
}

/** The stretches of `lines` to show, each from its first line to just past its last. */
function hunksOf(lines: readonly Line[]): { start: number; end: number }[] {
  const hunks: { start: number; end: number }[] = [];
  lines.forEach(({ mark }, index) => {
    if (mark === " ") return;
    const [start, end] = [Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1];
    const last = hunks.at(-1);
    if (last && start <= last.end) last.end = end;
    else hunks.push({ start, end });
  });
  return hunks;
}

function range(skipped: number, count: number): string {
  return `${count === 0 ? skipped : skipped + 1},${count}`;
}

/** The hunks, one line of output each. */
export function unifiedDiff(from: string, to: string): string[] {
  const lines = compare(linesOf(from), linesOf(to));
  const output: string[] = [];
  // Between hunks both texts have the same lines, so only hunks add to the counts of each kind.
  let [added, removed] = [0, 0];
  for (const { start, end } of hunksOf(lines)) {
    const hunk = lines.slice(start, end);
    const [plus, minus] = ["+", "-"].map((sign) => hunk.filter(({ mark }) => mark === sign).length);
    const before = range(start - added, hunk.length - plus!);
    output.push(`@@ -${before} +${range(start - removed, hunk.length - minus!)} @@`);
    for (const { mark, text } of hunk) {
      output.push(mark + text.replace(/\n$/, ""));
      if (!text.endsWith("\n")) output.push("\\ No newline at end of file");
    }
    added += plus!;
    removed += minus!;
  }
  return output;
}
