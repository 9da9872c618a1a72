/** Bytes from one item to the next. Records are stored in place, with no padding added. @inline */
export function strideOf<T>(): usize {
  return isReference<T>() ? offsetof<T>() : sizeof<T>();
}

/**
 * A bare pointer to consecutive items. The compiler cannot hoist a list's address out of a loop
 * that stores, so hot loops take `list.items` first. It is out of date once the list has grown.
 */
@unmanaged
export class Span<T> {
  /** @inline */
  address(index: i32): usize {
    return changetype<usize>(this) + usize(index) * strideOf<T>();
  }

  /** @inline */
  @operator("[]")
  get(index: i32): T {
    return isReference<T>() ? changetype<T>(this.address(index)) : load<T>(this.address(index));
  }

  /** @inline */
  @operator("[]=")
  set(index: i32, value: T): void {
    if (isReference<T>()) ERROR("Set a record's fields, not the record");
    else store<T>(this.address(index), value);
  }

  /** The items from `index` on, read as another type. @inline */
  from<U>(index: i32): Span<U> {
    return changetype<Span<U>>(this.address(index));
  }

  /** One 32-bit item in every lane. @inline */
  splatAt(index: i32): v128 {
    return v128.load32_splat(this.address(index));
  }

  /** Four 32-bit items from `index` on. @inline */
  load4(index: i32): v128 {
    return v128.load(this.address(index));
  }

  /** @inline */
  store4(index: i32, values: v128): void {
    v128.store(this.address(index), values);
  }
}

/** Unrolled for small records, because `memory.fill` on a shared memory is a call into the runtime. @inline */
export function zero<T>(address: usize): void {
  const size = strideOf<T>();
  let at: usize = 0;
  for (; at + 16 <= size; at += 16) v128.store(address + at, i32x4.splat(0));
  for (; at + 4 <= size; at += 4) store<i32>(address + at, 0);
  for (; at < size; at++) store<u8>(address + at, 0);
}

/** Unrolled like `zero`, for records made of words. @inline */
export function copy<T>(to: usize, from: usize): void {
  const size = strideOf<T>();
  let at: usize = 0;
  for (; at + 16 <= size; at += 16) v128.store(to + at, v128.load(from + at));
  for (; at < size; at += 4) store<i32>(to + at, load<i32>(from + at));
}
