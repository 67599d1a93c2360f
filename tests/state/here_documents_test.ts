import assert from "node:assert/strict";
import { withoutFileContents } from "../../lib/state/here_documents.ts";

Deno.test("a here-document that fills a file is left out, and what follows it is kept", () => {
  for (
    const command of [
      "cat > a <<EOF\nbody\nEOF\nls",
      "cat <<'EOF' >> a && ls\nbody\nEOF",
      "cat <<-EOF | sudo tee a >/dev/null\nbody\n\tEOF\nls",
      "bash -c 'cat > a <<EOF\nbody\nEOF'; ls",
      'sh -c "cat > a <<\\"EOF\\"\nbody\nEOF"',
      "ssh host 'cat > a' <<EOF\nbody\nEOF",
      "bash <<A\ncat > a <<B\nbody\nB\nls\nA",
      "cat > a <<A; cat > b <<B\nbody\nA\nbody\nB\nls",
      "cat <<EOF \\\n  | tee a\nbody\nEOF",
      "{ cat <<EOF\nbody\nEOF\n} > a",
      "base64 -d > a <<EOF\nbody\nEOF",
      "apply_patch <<EOF\nbody\nEOF",
      "cat > a <<EOF\nbody\n",
    ]
  ) assert.equal(withoutFileContents(command), command.replaceAll("body", "[content left out]"));
});

Deno.test("a here-document that is run or passed on is kept, for it is judged again", () => {
  for (
    const command of [
      "python3 - <<EOF > out\nbody\nEOF",
      "python3 - <<EOF | tee out\nbody\nEOF",
      "bash <<EOF 2>&1 | sed 1d > out\nbody\nEOF",
      "cat <<EOF | sh\nbody\nEOF",
      "cat <<EOF | sh > out\nbody\nEOF",
      'git commit -m "$(cat <<EOF\nbody\nEOF\n)"',
      "cat a > b && psql <<EOF\nbody\nEOF",
      "cat > a <<< text\nls",
    ]
  ) assert.equal(withoutFileContents(command), command);
});
