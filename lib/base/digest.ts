/** A quick 64-bit name for a key, in 16 hex digits. It keeps names apart; it is no proof. */
export function digest(...parts: string[]): string {
  const key = parts.join("\0");
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < key.length; index++) {
    const unit = key.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit ^ (low >>> 15), 0x85ebca6b);
  }
  const hex = (half: number): string => (half >>> 0).toString(16).padStart(8, "0");
  return hex(high ^ (high >>> 16)) + hex(low);
}
