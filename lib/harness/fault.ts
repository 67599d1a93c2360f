/** Something that leaves the guard off or impaired, and what to do about it. */
export interface Fault {
  readonly problem: string;
  readonly fix: string;
}
