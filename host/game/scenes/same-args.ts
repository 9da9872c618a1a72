/**
 * Whether two scenes' arguments say the same. A tick writes its literals afresh each time that it runs. What a closure
 * has captured cannot be seen, so closures with one source are the same only if `trustsSource`.
 */
export function isSameArgs(a: unknown, b: unknown, trustsSource = false, seen = new Map<unknown, unknown>()): boolean {
  if (Object.is(a, b) || (seen.has(a) && seen.get(a) === b)) return true;
  if (typeof a === "function" && typeof b === "function") return trustsSource && String(a) === String(b);
  if (!isLiteral(a) || !isLiteral(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  seen.set(a, b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => key in b && isSameArgs(a[key], b[key], trustsSource, seen))
  );
}

function isLiteral(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (Boolean(value) && Object.getPrototypeOf(value) === Object.prototype);
}
