export const ms = (value: number) => `${value.toFixed(value < 2 ? 2 : 1)} ms`;

export const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

export function heading(...cells: string[]) {
  row(...cells);
  row(...cells.map(() => "---"));
}

export const ratio = (what: string, top: number, bottom: number, target: string) =>
  row(what, `${ms(top)} / ${ms(bottom)}`, `${(top / bottom).toFixed(2)}x`, target);

export const excess = (what: string, cost: number, base: number, target: string) =>
  row(what, `${ms(cost)} − ${ms(base)}`, ms(cost - base), target);
