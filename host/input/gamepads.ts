import type { GameEvent } from "../platform/events.js";
import { ActionLevel } from "./frame.js";
import { stickAmounts } from "./planes.js";
import type { Cause, Player } from "./player.js";
import { gamepadButton, STICKS } from "./sources.js";

interface Pad {
  /** The browser's number for it. */
  index: number;
  id: string;
  /** Undefined while every player has a pad. */
  player: number | undefined;
  amounts: Record<string, number>;
}

export const copyPad = (pad: Pad): Pad => ({ ...pad, amounts: { ...pad.amounts } });

/** A resting trigger may read a little above 0. */
const BUTTON_NOISE = 0.05;

/** Hands gamepads to players and turns their events into controls. */
export class Gamepads {
  /** The one last used comes last. */
  pads: Pad[] = [];

  constructor(
    private readonly players: readonly Player[],
    private readonly deadZone: number,
  ) {}

  of(player: number): Pad[] {
    return this.pads.filter((pad) => pad.player === player);
  }

  /** Finds a pad, or adds it. One without a player goes to the first who lacks one; a lone player gets them all. */
  connect(index: number, id?: string): Pad {
    let pad = this.pads.find((each) => each.index === index);
    if (!pad) this.pads.push((pad = { index, id: "", player: undefined, amounts: {} }));
    pad.id = id ?? pad.id;
    if (pad.player === undefined) {
      const takers = this.players.filter(({ devices }) => devices.includes("gamepad"));
      pad.player = takers.find((player) => takers.length === 1 || this.of(player.index).length === 0)?.index;
    }
    return pad;
  }

  disconnect(index: number, cause: Cause): void {
    this.assign(index, undefined, cause);
    this.pads = this.pads.filter((pad) => pad.index !== index);
  }

  /** Whatever the pad held for its last player is cancelled. */
  assign(index: number, player: number | undefined, cause: Cause): void {
    const pad = this.connect(index);
    if (pad.player === player) return;
    for (const control of Object.keys(pad.amounts)) this.set(pad, control, 0, cause, ActionLevel.Cancelled);
    pad.player = player;
  }

  button({ gamepad, button, value }: GameEvent<"gamepadbutton">, cause: Cause): void {
    this.set(this.connect(gamepad), gamepadButton(button), value < BUTTON_NOISE ? 0 : Math.min(value, 1), cause);
  }

  stick({ gamepad, stick, x, y }: GameEvent<"gamepadstick">, cause: Cause): void {
    if (stick >= STICKS.length) return;
    const pad = this.connect(gamepad);
    for (const [control, amount] of stickAmounts(STICKS[stick], x, y, this.deadZone))
      this.set(pad, control, amount, cause);
  }

  clear(): void {
    for (const pad of this.pads) pad.amounts = {};
  }

  private set(pad: Pad, control: string, amount: number, cause: Cause, ending?: ActionLevel): void {
    pad.amounts[control] = amount;
    if (pad.player === undefined) return;
    const player = this.players[pad.player];
    if (amount > 0) {
      player.device = "gamepad";
      this.pads.push(...this.pads.splice(this.pads.indexOf(pad), 1));
    }
    player.set(control, Math.max(...this.of(pad.player).map(({ amounts }) => amounts[control] ?? 0)), cause, ending);
  }
}
