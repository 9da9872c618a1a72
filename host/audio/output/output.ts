import type { Logger } from "../../common/logger.js";
import { createAudioContext, isGestureActive, watchChancesToResume } from "../../platform/audio.js";
import type { Mixer } from "../mixer.js";
import type { Bus } from "../mixing/bus.js";
import type { Buses } from "../mixing/buses.js";
import type { Voice } from "../voice.js";
import { Channel } from "./channel.js";
import { limit } from "./limiter.js";
import { Patch } from "./patch.js";
import { DECLICK } from "./ramp.js";
import { Strip } from "./strip.js";

/** Milliseconds after a gesture in which effects are accepted, so that the click that unlocks sound is heard. */
const WAKING_TIME = 250;

/** The sound device: its buses, and getting it to run, at first and after every interruption. */
export class Output {
  readonly context = createAudioContext();
  readonly patch = new Patch(this.context);
  readonly channels = new Set<Channel>();
  readonly logger: Logger;

  private readonly strips = new Map<Bus, Strip>();
  private readonly listeners = new AbortController();
  /** A new context may start by itself, where the browser already trusts the page. */
  private wokenAt = performance.now();

  constructor(
    mixer: Mixer,
    readonly buses: Buses,
  ) {
    const { signal } = this.listeners;
    this.logger = mixer.options.logger;
    for (const bus of Object.values(buses.byName)) this.stripOf(bus);
    limit(this.stripOf(buses.get("master")).output, this.patch);
    buses.onChange = (bus, fade) => this.apply(bus, fade);
    this.context.addEventListener("statechange", () => this.stateChanged(), { signal });
    // For the whole game: a call, an alarm or another app can lock the device again at any time.
    watchChancesToResume(() => this.wake(), signal);
  }

  get now(): number {
    return this.context.currentTime;
  }

  /** A context that renders offline needs no consent. */
  get isRunning(): boolean {
    return this.context.state === "running" || "startRendering" in this.context;
  }

  /** Whether an effect started now would be heard in time. */
  isAboutToRun(): boolean {
    if (!this.isRunning && !this.isWaking && isGestureActive()) this.wake();
    return this.isRunning || this.isWaking;
  }

  open(voice: Voice, delay: number, fadeIn: number): Channel {
    const channel = new Channel(this, voice, delay, fadeIn);
    this.channels.add(channel);
    return channel;
  }

  stripOf(bus: Bus): Strip {
    let strip = this.strips.get(bus);
    if (!strip) {
      this.strips.set(bus, (strip = new Strip(this.patch, this.buses.volumeOf(bus))));
      if (bus.parent) strip.output.connect(this.stripOf(bus.parent).input);
    }
    return strip;
  }

  applyVolumes(): void {
    for (const bus of this.strips.keys()) this.apply(bus, 0);
  }

  destroy(): void {
    this.listeners.abort();
    for (const channel of this.channels) channel.end();
    this.patch.destroy();
    this.context.close?.().catch(() => {});
  }

  private get isWaking(): boolean {
    return performance.now() - this.wokenAt < WAKING_TIME;
  }

  private apply(bus: Bus, fade: number): void {
    const seconds = Math.max(fade, this.channels.size && this.now ? DECLICK : 0);
    const { volume, effects } = this.stripOf(bus);
    volume.approach(this.buses.volumeOf(bus), this.now, seconds);
    effects?.apply(seconds);
  }

  private wake(): void {
    if (!this.isRunning) {
      if (!this.isWaking) this.dropPerishables();
      this.wokenAt = performance.now();
      // A refusal leaves it locked until the next gesture.
      this.context.resume().catch(() => {});
    }
    // Safari starts a media element only from within the gesture itself.
    for (const { source } of this.channels) source.setRunning?.(true);
  }

  private stateChanged(): void {
    const { isRunning } = this;
    if (!isRunning) {
      this.wokenAt = -Infinity;
      this.dropPerishables();
    }
    for (const { source } of this.channels) source.setRunning?.(isRunning);
  }

  /** The clock stands still with the device, so these would all burst out together when it runs again. */
  private dropPerishables(): void {
    for (const channel of this.channels) if (channel.isPerishable) channel.end();
  }
}
