import {
  isObject,
  isOutside,
  isQuiet,
  type Kind,
  kindOf,
  quietChanges,
  type StateDeclaration,
} from "../../common/state.js";
import { mixBytes, mixNumber, mixText, mixWord } from "../../math/hash.js";
import type { Handle } from "../handles.js";
import { containerFor } from "./containers.js";
import type { Container, Contents } from "./contents.js";
import { DeclaredFields } from "./declared-fields.js";
import { classPrototypeOf, whyUnseen } from "./unseen.js";

/** Follows one object from walk to walk, so that a walk costs a comparison where nothing has changed. */
export class Tracker {
  latest: Version | undefined = undefined;
  /** The last walk that reached it and, if that was for a hash, what it came to here. */
  walk = 0;
  hash = 0;
  /** Whether it is of one of the game's own classes. */
  readonly isInstance: boolean;

  constructor(
    readonly object: object,
    readonly kind: Kind | undefined,
    /** An object with none is kept by reference. */
    readonly container: Container | undefined,
    /** What it is, if it has state that cannot be seen. */
    readonly unseen: string | undefined,
  ) {
    this.isInstance = !kind && container !== undefined && classPrototypeOf(object) !== undefined;
  }

  /** What the object holds now. It must have a container. */
  read(scope: Scope): Version {
    const { latest } = this;
    const contents = this.container!.read(this.object, latest?.contents);
    return contents === latest?.contents && latest.isCurrent
      ? latest
      : (this.latest = new Version(this, contents, scope));
  }
}

const NO_LINKS: readonly Tracker[] = [];

/** One object's contents at one moment, with what follows from them. */
export class Version {
  /** The objects among its values, in order, but for quiet handles that are alive. */
  readonly links: readonly Tracker[] = NO_LINKS;
  /** How many of them, from the first, go into the hash. */
  readonly hashedLinks: number = 0;
  private known: number | undefined = undefined;
  /** How many of its values are quiet handles, alive and dead, and `quietChanges` when that was last found true. */
  private readonly living: number = 0;
  private readonly dead: number = 0;
  private checkedAt = quietChanges;

  constructor(
    readonly tracker: Tracker,
    readonly contents: Contents,
    scope: Scope,
  ) {
    const { values, hashed } = contents;
    const before = tracker.latest?.links;
    let links: Tracker[] | undefined;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      if (!isObject(value)) continue;
      if (isQuiet(value)) {
        if (isLiving(value)) {
          this.living++;
          continue;
        }
        this.dead++;
      }
      this.links = links ??= [];
      const likely = before?.[links.length];
      links.push(likely?.object === value ? likely : scope.trackerOf(value));
      if (at < hashed) this.hashedLinks++;
    }
  }

  /** False once a quiet handle among its values has died or come back. */
  get isCurrent(): boolean {
    if (this.checkedAt === quietChanges || this.living + this.dead === 0) return true;
    const isUnchanged = this.contents.values.reduce(countLiving, 0) === this.living;
    if (!isUnchanged || (this.dead > 0 && this.links.some(({ object }) => isLiving(object)))) return false;
    this.checkedAt = quietChanges;
    return true;
  }

  /** A hash of all but which objects it leads to. */
  get digest(): number {
    return (this.known ??= digestOf(this.contents, this.tracker));
  }
}

const isLiving = (value: object): boolean => isQuiet(value) && (value as Handle).slot >= 0;
const countLiving = (count: number, value: unknown): number => count + Number(isObject(value) && isLiving(value));

const TYPE_WORDS = { object: 1, function: 2, undefined: 3 };

function mixValue(hash: number, value: unknown): number {
  const type = typeof value;
  if (type === "number") return mixNumber(hash, value as number);
  if (type === "string") return mixText(hash, value as string);
  if (isObject(value) && isLiving(value)) return mixWord(~hash, (value as Handle).slot);
  // A function's name and source depend on the bundler.
  if (type === "function" || type === "undefined" || isObject(value))
    return ~mixWord(hash, TYPE_WORDS[type as "object"]);
  return ~mixText(hash, String(value));
}

function digestOf({ keys: { digests }, values, hashed, bytes }: Contents, { object, kind }: Tracker): number {
  // Machines disagree on the bits of NaN, so floats go in one by one.
  if (object instanceof Float32Array) return new Float32Array(bytes!.buffer).reduce(mixNumber, 0);
  if (object instanceof Float64Array) return new Float64Array(bytes!.buffer).reduce(mixNumber, 0);
  if (bytes) return mixBytes(0, bytes);
  let hash = 0;
  for (let at = 0; at < hashed; at++) {
    if (kind && values[at] === undefined) continue;
    hash = mixValue(at < digests.length ? hash ^ digests[at] : hash, values[at]);
  }
  return hash;
}

/**
 * The least number of walks for which a new tracker stays out of the WeakMap.
 * The garbage collector moves young objects in the order in which
 * it finds them, which for a WeakMap is random, and a walk over scattered trackers takes twice as long.
 */
const WALKS_WHILE_YOUNG = 32;

/** How far walks go, and the trackers of all that they have met. */
export class Scope {
  private walks = 0;
  private readonly trackers = new WeakMap<object, Tracker>();
  private newest = new Map<object, Tracker>();
  private newer = new Map<object, Tracker>();
  private readonly declared = new Map<Kind, Container>();

  /** Without `entersGameData`, the game's own objects are kept by reference. */
  constructor(private readonly entersGameData: boolean) {}

  /** A number that no earlier walk has had. */
  beginWalk(): number {
    if (this.walks % WALKS_WHILE_YOUNG === 0) this.age();
    return ++this.walks;
  }

  /** Keeps no object alive from here on. */
  letGo(): void {
    this.age();
    this.age();
  }

  trackerOf(object: object): Tracker {
    let tracker = this.trackers.get(object) ?? this.newer.get(object) ?? this.newest.get(object);
    // Only a game has objects by the thousand, and says when it ends.
    if (!tracker) (this.entersGameData ? this.newest : this.trackers).set(object, (tracker = this.track(object)));
    return tracker;
  }

  private age(): void {
    for (const [object, tracker] of this.newer) this.trackers.set(object, tracker);
    this.newer = this.newest;
    this.newest = new Map();
  }

  private track(object: object): Tracker {
    const kind = kindOf(object);
    if (kind) return new Tracker(object, kind, isOutside(kind) ? undefined : this.fieldsOf(kind), undefined);
    if (!this.entersGameData && !isPlainData(object)) return new Tracker(object, undefined, undefined, undefined);
    const unseen = whyUnseen(object);
    return new Tracker(object, undefined, unseen ? undefined : containerFor(object), unseen);
  }

  private fieldsOf(kind: StateDeclaration<object, unknown>): Container {
    if (!this.declared.has(kind)) this.declared.set(kind, new DeclaredFields(kind, { attached: this.entersGameData }));
    return this.declared.get(kind)!;
  }
}

function isPlainData(object: object): boolean {
  const isCollection = Array.isArray(object) || object instanceof Map || object instanceof Set;
  return isCollection || ArrayBuffer.isView(object) || Object.getPrototypeOf(object) === Object.prototype;
}

/** Everything that a game's state leads to. */
export const WHOLE_GAME = /* @__PURE__ */ new Scope(true);
/** What a world holds of the engine's. As a physics library, it must not touch what its bodies' `data` leads to. */
export const ENGINE_ONLY = /* @__PURE__ */ new Scope(false);
