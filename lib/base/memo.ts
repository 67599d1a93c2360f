/** A `Map` or a `WeakMap`. */
interface Memo<Key, Value> {
  get(key: Key): Value | undefined;
  has(key: Key): boolean;
  set(key: Key, value: Value): unknown;
}

export function remember<Key, Value>(
  memo: Memo<Key, Value>,
  key: Key,
  compute: () => Value,
): Value {
  const known = memo.get(key);
  if (known !== undefined || memo.has(key)) return known as Value;
  const value = compute();
  memo.set(key, value);
  return value;
}
