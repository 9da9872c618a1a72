import { SprocketError } from "../../common/errors.js";
import { mixWord } from "../../math/hash.js";
import { pathTo } from "./paths.js";
import { type Scope, type Tracker, type Version, WHOLE_GAME } from "./tracker.js";

export interface WalkOptions {
  /** `WHOLE_GAME` by default. */
  scope?: Scope;
  /** Hears of each object whose state cannot be seen, which is then kept by reference. By default, it throws. */
  onUnseen?(error: SprocketError): void;
}

const ADVICE = "Keep it outside the scene's state, or keep its data in ordinary fields.";

/** Reads all that a root leads to. It goes breadth first, so the order depends on the data alone. */
export class Walk {
  /** First come those that are hashed. */
  readonly versions: Version[] = [];
  /** Those of the engine's objects, and those that lead on. Most of a large state is neither, and is then read only once. */
  readonly notable: Version[] = [];
  private readonly number: number;
  private readonly scope: Scope;

  /** Reads what is hashed. */
  constructor(
    root: object,
    private readonly options: WalkOptions = {},
  ) {
    const { notable } = this;
    this.scope = options.scope ?? WHOLE_GAME;
    this.number = this.scope.beginWalk();
    this.visit(this.scope.trackerOf(root));
    for (let index = 0; index < notable.length; index++) {
      const { links, hashedLinks } = notable[index];
      for (let link = 0; link < hashedLinks; link++) this.visit(links[link]);
    }
  }

  /** Goes on to what only cosmetic fields lead to. */
  finish(): this {
    const { notable } = this;
    for (let index = 0, hashed = notable.length; index < notable.length; index++) {
      const { links, hashedLinks } = notable[index];
      for (let link = index < hashed ? hashedLinks : 0; link < links.length; link++) this.visit(links[link]);
    }
    return this;
  }

  private visit(tracker: Tracker): void {
    if (tracker.walk === this.number) return;
    tracker.walk = this.number;
    if (tracker.unseen) this.refuse(tracker);
    if (!tracker.container) return;
    const version = tracker.read(this.scope);
    this.versions.push(version);
    if (tracker.kind || version.links.length > 0) this.notable.push(version);
  }

  private refuse({ object, unseen }: Tracker): void {
    const message = `${pathTo(object, this.versions)} is ${unseen}, which cannot be captured. ${ADVICE}`;
    const error = new SprocketError("UNCAPTURABLE_STATE", message);
    if (!this.options.onUnseen) throw error;
    this.options.onUnseen(error);
  }
}

/**
 * A 32-bit digest of the state that a root leads to. An object's hash comes from its own values and the hashes of those
 * that it leads to, so an equal copy counts as the original. That matters after a load, when old enemies have a copy of
 * a constant and new ones have the constant itself.
 *
 * A class counts as its number in the order of meeting. Its name depends on the bundler, and its methods or a registry
 * would make a replay fail once the game has gained one.
 */
export function hashState(root: object, options: WalkOptions = {}): number {
  const { scope = WHOLE_GAME } = options;
  const walk = scope.beginWalk();
  const classes = new Map<object, number>();
  let hasUnseen = false;

  function numberOfClass(instance: object): number {
    const prototype = Object.getPrototypeOf(instance) as object;
    return classes.get(prototype) ?? classes.set(prototype, classes.size + 1).size;
  }

  /** Gives a tracker the hash of its own values, and says whether it has links still to add. */
  function begin(tracker: Tracker): boolean {
    const { object, kind, container } = tracker;
    tracker.walk = walk;
    hasUnseen ||= tracker.unseen !== undefined;
    const version = container && tracker.read(scope);
    const own = version ? version.digest : 0;
    if (tracker.isInstance) tracker.hash = mixWord(own, numberOfClass(object));
    else tracker.hash = kind?.hash ? mixWord(own, kind.hash(object)) : own;
    return version !== undefined && version.hashedLinks > 0;
  }

  // Depth first, on a stack of its own. A link back into the stack adds what that object's hash has come to so far.
  const first = scope.trackerOf(root);
  const trackers = begin(first) ? [first] : [];
  const nextLinks = [0];
  while (trackers.length > 0) {
    const tracker = trackers[trackers.length - 1];
    const { links, hashedLinks } = tracker.latest!;
    let at = nextLinks.pop()!;
    while (at < hashedLinks && (links[at].walk === walk || !begin(links[at]))) {
      tracker.hash = mixWord(tracker.hash, links[at++].hash);
    }
    if (at === hashedLinks) trackers.pop();
    else {
      trackers.push(links[at]);
      nextLinks.push(at, 0);
    }
  }
  // Only a walk that goes breadth first knows the shortest paths.
  if (hasUnseen) new Walk(root, options);
  return first.hash >>> 0;
}
