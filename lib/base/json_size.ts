const MAX_NESTED_VALUES = 1_000_000;

export const TOO_MANY_VALUES = "has more arrays and objects than the limit of 1,000,000";

/** An array takes three bytes to write and forty to hold, so JSON of a legal size can fill memory. */
export function hasTooManyValues(json: string): boolean {
  if (json.length <= 2 * MAX_NESTED_VALUES) return false;
  let count = 0;
  let isInString = false;
  for (let index = 0; index < json.length && count <= MAX_NESTED_VALUES; index++) {
    const character = json[index];
    if (character === "\\") index++;
    else if (character === '"') isInString = !isInString;
    else if (!isInString && (character === "[" || character === "{")) count++;
  }
  return count > MAX_NESTED_VALUES;
}
