import { SprocketError } from "../../common/errors.js";
import { didYouMean } from "../../common/suggest.js";
import { AnimationClip, type AnimationClipOptions, DEFAULT_FRAME_DURATION } from "../images/animation-clip.js";
import type { Image } from "../images/image.js";
import { Resource } from "../resource.js";
import { AtlasSlice, type SliceKeys } from "./slice.js";

/** What an atlas is made of. */
export interface AtlasContents {
  frames: Image[];
  /** Seconds, for the frames whose file gives them. */
  durations?: Map<Image, number>;
  clips: Map<string, AnimationClip>;
  slices?: Map<string, SliceKeys>;
}

/** Named frames and the clips made of them, from a packed atlas or a grid. */
export class Atlas extends Resource {
  private byName!: Map<string, Image>;
  /** What has been made on request, so that asking each tick gives the same object. */
  private readonly made = new Map<string, AnimationClip | AtlasSlice>();

  /** @internal */
  constructor(
    name: string,
    private contents: AtlasContents,
  ) {
    super(name);
    this.index();
  }

  /** In the file's order. */
  get frames(): readonly Image[] {
    return this.contents.frames;
  }

  /** The names of Aseprite's tags, TexturePacker's animations, or a sheet's clips. */
  get clipNames(): string[] {
    return [...this.contents.clips.keys()];
  }

  /** The names of Aseprite's slices. */
  get sliceNames(): string[] {
    return [...(this.contents.slices?.keys() ?? [])];
  }

  /** Whether there is a frame of this name. */
  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** A frame by its name or its index. */
  frame(key: string | number): Image {
    const frame = typeof key === "number" ? this.frames[key] : this.byName.get(key);
    return frame ?? this.unknown("frame", key, this.byName.keys());
  }

  /** A clip of the file's own. `options` replace what the file says. */
  clip(name: string, options?: AnimationClipOptions): AnimationClip {
    const clip = this.contents.clips.get(name) ?? this.unknown("clip", name, this.clipNames);
    if (!options) return clip;
    const { frames, durations: duration, direction, repeat } = clip;
    const make = (): AnimationClip => new AnimationClip(frames, { name, duration, direction, repeat, ...options });
    return this.once(["clip", name, options], make);
  }

  /**
   * A clip of the listed frames, or of all whose names start with a prefix, with "walk2" before "walk10".
   * With no argument, of every frame in order.
   */
  sequence(frames?: string | readonly (string | number)[], options?: AnimationClipOptions): AnimationClip {
    return this.once(["sequence", frames, options], () => {
      const images =
        typeof frames === "string" ? this.startingWith(frames) : (frames?.map((key) => this.frame(key)) ?? this.frames);
      const duration = images.map((image) => this.contents.durations?.get(image) ?? DEFAULT_FRAME_DURATION);
      return new AnimationClip(images, { name: String(frames ?? this.name), duration, ...options });
    });
  }

  /** An Aseprite slice, on the first frame that has it. */
  slice(name: string): AtlasSlice;
  /** An Aseprite slice as it is on one frame, or null if that frame does not have it. */
  slice(name: string, frame: number | Image): AtlasSlice | null;
  slice(name: string, frame?: number | Image): AtlasSlice | null {
    const slice = this.contents.slices?.get(name) ?? this.unknown("slice", name, this.sliceNames);
    const isShown = (key: SliceKeys["keys"][number]): boolean => key.bounds.w > 0 && key.bounds.h > 0;
    const index =
      typeof frame === "object" ? this.frames.indexOf(frame) : (frame ?? slice.keys.find(isShown)?.frame ?? 0);
    const image = this.frame(index);
    // A key holds until the next.
    const key = slice.keys.findLast((candidate) => candidate.frame <= index);
    return key && isShown(key) ? this.once(["slice", name, index], () => new AtlasSlice(slice, key, image)) : null;
  }

  /** @internal Takes on a newer export. Frames and clips keep their identity by name, so sprites follow. */
  adopt({ contents }: Atlas): void {
    const keep = (fresh: Image): Image => Object.assign(this.byName.get(fresh.name) ?? fresh, fresh);
    const textures = new Set(this.frames.map((frame) => frame.texture));
    for (const [name, fresh] of contents.clips) {
      const clip = Object.assign(this.contents.clips.get(name) ?? fresh, fresh, { frames: fresh.frames.map(keep) });
      contents.clips.set(name, clip);
    }
    const durations = new Map(Array.from(contents.durations ?? [], ([frame, seconds]) => [keep(frame), seconds]));
    this.contents = { ...contents, frames: contents.frames.map(keep), durations };
    this.index();
    this.made.clear();
    for (const texture of textures) texture.refresh();
  }

  /** @internal The clips and slices that it has made on request, each with a text that `remake` takes. */
  madeSoFar(): [request: string, made: AnimationClip | AtlasSlice][] {
    return [...this.made];
  }

  /** @internal Gives what a request gave in another process. */
  remake(request: string): AnimationClip | AtlasSlice | null {
    // JSON writes both undefined and Infinity as null.
    const revive = (key: string, value: unknown): unknown => value ?? (key === "repeat" ? Infinity : undefined);
    const [method, first, second] = JSON.parse(request, revive);
    if (method === "slice") return this.slice(first, second);
    return method === "clip" ? this.clip(first, second) : this.sequence(first, second);
  }

  private index(): void {
    this.byName = new Map(this.frames.toReversed().map((frame) => [frame.name, frame]));
  }

  private startingWith(prefix: string): Image[] {
    const frames = this.frames.filter(({ name }) => name.startsWith(prefix));
    if (frames.length === 0) this.unknown("frame that starts with", prefix, this.byName.keys());
    return frames.sort((a, b) => compareNames(a.name, b.name));
  }

  private once<T extends AnimationClip | AtlasSlice>(request: unknown[], make: () => T): T {
    const key = JSON.stringify(request);
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  private unknown(what: string, key: string | number, known: Iterable<string>): never {
    const names = [...known];
    const withExtension = names.filter((name) => name.startsWith(`${key}.`));
    const help =
      typeof key === "number"
        ? ` Its frames are 0 to ${this.frames.length - 1}.`
        : didYouMean(withExtension[0] ?? String(key), names);
    throw new SprocketError("UNKNOWN_NAME", `${this.name} has no ${what} ${JSON.stringify(key)}.${help}`);
  }
}

/** Puts "walk2" before "walk10". Not localeCompare, whose order may differ between machines. */
export function compareNames(first: string, second: string): number {
  const [a, b] = [first, second].map((name) => name.replace(/\d+/g, (digits) => digits.padStart(16, "0")));
  return Number(a > b) - Number(a < b);
}
