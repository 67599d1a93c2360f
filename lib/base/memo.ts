export function remember<Key, Value>(memo: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const known = memo.get(key);
  if (known !== undefined || memo.has(key)) return known as Value;
  const value = compute();
  memo.set(key, value);
  return value;
}
