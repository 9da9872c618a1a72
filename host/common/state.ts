// The one protocol for state. A class of the engine's says here what its state is, and snapshots, hashes, the sync
// test and saves all go by that. A game's own classes say nothing: all their fields are state.

const KIND = /* @__PURE__ */ Symbol("sprocket2d.kind");

/** Any class, also one whose constructor is private. */
export interface Class<Instance extends object = object> {
  readonly prototype: Instance;
}

/** What is state in the instances of one class. A subclass adds to what its parent has declared. */
export interface StateDeclaration<Instance = never, Saved = never> {
  /** What saves call the class. Like the names of its fields, it is part of their format. */
  readonly name: string;
  /** Fields that are restored, saved and hashed. If this is left out, so is every field that no list below names. */
  readonly state?: readonly string[];
  /** Fields that are restored and saved but not hashed, since they never decide the simulation. */
  readonly cosmetic?: readonly string[];
  /** Fields that never change, with all that they lead to, or that lead back to an owner. Only saves read them. */
  readonly fixed?: readonly string[];
  /** Caches, views and addresses, which are left alone. A loaded instance lacks them until `restore` sets them. */
  readonly scratch?: readonly string[];
  /** Fields that hold the game's own data. They are state to a game, and a world on its own leaves them alone. */
  readonly attached?: readonly string[];
  /**
   * For a handle whose only state is its slot and its `data`. While it is alive its table keeps those, so walks need not
   * visit it. Subclasses do not inherit this.
   */
  readonly isQuiet?: boolean;
  /** State that is in no field, as data that nobody changes afterwards. */
  save?(instance: Instance): Saved;
  /** Runs after a restore or a load, once every field and list is back, with what `save` gave. */
  restore?(instance: Instance, saved: Saved, isWholeGame: boolean): void;
  /** In place of `save` and `restore` for a saved game, where their data is made for speed and not to last. */
  toFile?(instance: Instance): unknown;
  fromFile?(instance: Instance, saved: unknown): void;
  /** How a load makes one that only its owner can, from those of its fields that are names or the engine's objects. */
  revive?(fields: Record<string, unknown>): Instance;
  /** Runs after a load alone, when every `restore` has, with what the save holds of `toFile` or `save`. */
  loaded?(instance: Instance, saved: unknown): void;
  /** Goes into the hash in place of what `save` gives. */
  hash?(instance: Instance): number;
}

/** Something outside the simulation, such as a loaded image or a service. State only refers to it. */
export interface Outside<Instance = never> {
  readonly isOutside: true;
  /** Tells it from others in the hash. It must be the same on every machine. */
  hash?(instance: Instance): number;
}

export type Kind = StateDeclaration<object, unknown> | Outside<object>;

const OUTSIDE: Outside<object> = { isOutside: true };
const LISTS = ["state", "cosmetic", "fixed", "scratch", "attached"] as const;

/** The declared classes that this program contains, by name. */
export const declaredClasses = /* @__PURE__ */ new Map<string, Class>();
/** Single objects carry no symbol, because they may be frozen, or a game's own. */
const marked = /* @__PURE__ */ new WeakMap<object, Outside<object>>();

/** Call it once, just below the class. */
export function declareState<Instance extends object, Saved = undefined>(
  type: Class<Instance>,
  declaration: StateDeclaration<Instance, Saved>,
): void {
  const inherited = kindOf(type.prototype);
  const parent = inherited && !isOutside(inherited) ? inherited : undefined;
  const kind = { ...parent, isQuiet: false, ...declaration };
  for (const list of LISTS) if (parent?.[list]) kind[list] = [...parent[list], ...(declaration[list] ?? [])];
  Object.defineProperty(type.prototype, KIND, { value: kind });
  declaredClasses.set(declaration.name, type);
}

/** Snapshots keep the instances of this class and its subclasses by reference, and never look inside. */
export function declareOutside<Instance extends object>(
  type: Class<Instance>,
  hash?: (instance: Instance) => number,
): void {
  Object.defineProperty(type.prototype, KIND, { value: { ...OUTSIDE, hash } });
}

/** As `declareOutside`, for one object. `id` stands for it in the hash. */
export function markOutside<Value>(value: Value, id?: number): Value {
  if (isObject(value) && !kindOf(value)) marked.set(value, id === undefined ? OUTSIDE : { ...OUTSIDE, hash: () => id });
  return value;
}

/** Undefined for plain data and for the instances of a game's own classes. */
export function kindOf(object: object): Kind | undefined {
  return (object as { [KIND]?: Kind })[KIND] ?? marked.get(object);
}

export function isQuiet(object: object): boolean {
  return (object as { [KIND]?: StateDeclaration })[KIND]?.isQuiet === true;
}

/** Counts the deaths and revivals of handles, after which what is known of quiet ones must be checked. */
export let quietChanges = 0;

export function noteQuietChange(): void {
  quietChanges++;
}

export const isOutside = (kind: Kind): kind is Outside<object> => "isOutside" in kind;

/** Functions are not: state keeps them by reference, as it does numbers. */
export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
