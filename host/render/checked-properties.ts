/** Gives a class a property for each field of its `values` that has a check. It is checked when it is set. `owner` begins the errors. */
export function checkedProperties<Values>(
  type: { prototype: { values: Values } },
  owner: string,
  checks: { [Key in keyof Values]?: (value: Values[Key], name: string) => Values[Key] },
): void {
  for (const key in checks) {
    const name = `${owner}'s ${key}`;
    Object.defineProperty(type.prototype, key, {
      get(this: { values: Values }) {
        return this.values[key];
      },
      set(this: { values: Values }, value: Values[typeof key]) {
        this.values[key] = checks[key]!(value, name);
      },
    });
  }
}
