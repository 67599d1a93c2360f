/** What a hook is told when it does not say which host it serves. */
export const UNNAMED_HOST =
  "[MGS3024] This hook gave no --agent-name, so magus does not know which host it is answering, and nothing was judged. Run `magus agent harness apply` to write the hook again with the host's name.";
