import { SprocketError } from "../../common/errors.js";
import { mixWord } from "../../math/hash.js";
import { pathTo } from "./paths.js";
import { type Scope, type Tracker, Version, WHOLE_GAME } from "./tracker.js";

export interface WalkOptions {
  /** `WHOLE_GAME` by default. */
  scope?: Scope;
  /** Hears of each object whose state cannot be seen, which is then kept by reference. By default, it throws. */
  onUnseen?(error: SprocketError): void;
}

const ADVICE = "Keep it outside the scene's state, or keep its data in ordinary fields.";

let walks = 0;

/** Reads all that a root leads to. It goes breadth first, so the order depends on the data alone. */
export class Walk {
  /** First come those that are hashed. */
  readonly versions: Version[] = [];
  private readonly number = ++walks;
  private readonly scope: Scope;

  /** Reads what is hashed. */
  constructor(
    root: object,
    private readonly options: WalkOptions = {},
  ) {
    const { versions } = this;
    this.scope = options.scope ?? WHOLE_GAME;
    this.visit(this.scope.trackerOf(root));
    for (let index = 0; index < versions.length; index++) {
      const { links, hashedLinks } = versions[index];
      for (let link = 0; link < hashedLinks; link++) this.visit(links[link]);
    }
  }

  /** Goes on to what only cosmetic fields lead to. */
  finish(): this {
    const { versions } = this;
    for (let index = 0, hashed = versions.length; index < versions.length; index++) {
      const { links, hashedLinks } = versions[index];
      for (let link = index < hashed ? hashedLinks : 0; link < links.length; link++) this.visit(links[link]);
    }
    return this;
  }

  private visit(tracker: Tracker): void {
    if (tracker.walk === this.number) return;
    tracker.walk = this.number;
    const { container, latest } = tracker;
    if (!container) return tracker.unseen ? this.refuse(tracker) : undefined;
    const contents = container.read(tracker.object, latest?.contents);
    if (contents !== latest?.contents) tracker.latest = new Version(tracker, contents, this.scope);
    tracker.ordinal = this.versions.push(tracker.latest!) - 1;
  }

  private refuse({ object, unseen }: Tracker): void {
    const message = `${pathTo(object, this.versions)} is ${unseen}, which cannot be captured. ${ADVICE}`;
    const error = new SprocketError("UNCAPTURABLE_STATE", message);
    if (!this.options.onUnseen) throw error;
    this.options.onUnseen(error);
  }
}

/** A 32-bit digest of the state that a root leads to, and of how its objects are linked. */
export function hashState(root: object, options?: WalkOptions): number {
  const { versions } = new Walk(root, options);
  let hash = 0;
  for (let index = 0; index < versions.length; index++) {
    const { tracker, digest, links, hashedLinks } = versions[index];
    hash = mixWord(hash, digest);
    if (tracker.kind?.hash) hash = mixWord(hash, tracker.kind.hash(tracker.object));
    for (let link = 0; link < hashedLinks; link++) {
      const { object, kind, container, ordinal } = links[link];
      hash = mixWord(hash, container ? ordinal : ~(kind?.hash?.(object) ?? 0));
    }
  }
  return hash >>> 0;
}
