import { BodyField, WorldField } from "../core/generated/physics.js";
import { SpritesField } from "../core/generated/sprites.js";
import type { Camera } from "./camera/camera.js";
import type { World } from "./world.js";

/** An offset under this many world units and radians is over. */
const NEGLIGIBLE = 0.01;
/** A move of more than this share of the view's width is a jump that was meant, or another thing in the same slot. */
const FARTHEST = 0.25;
const TURN = 2 * Math.PI;

/** Where one kind of thing keeps its poses: x, y and angle, and then the same from before the last tick. */
interface Poses {
  readonly count: number;
  get(index: number, field: number): number;
  set(index: number, field: number, value: number): void;
}

const FIELDS = 6;

/** The offsets of one kind of thing. */
class Offsets {
  private noted = new Float64Array();
  private notedCount = 0;
  private readonly byIndex = new Map<number, number[]>();
  /** Each index, and then its fields as they were before `apply`. */
  private readonly lifted: number[] = [];

  constructor(private readonly open: () => Poses) {}

  notePoses(): void {
    const poses = this.open();
    const { count } = poses;
    if (this.noted.length < 3 * count) this.noted = new Float64Array(6 * count);
    for (let index = 0; index < count; index++) {
      for (let field = 0; field < 3; field++) this.noted[3 * index + field] = poses.get(index, field);
    }
    this.notedCount = count;
  }

  absorbChanges(farthest: number): void {
    const poses = this.open();
    const { noted } = this;
    for (let index = Math.min(poses.count, this.notedCount) - 1; index >= 0; index--) {
      const dx = noted[3 * index] - poses.get(index, 0);
      const dy = noted[3 * index + 1] - poses.get(index, 1);
      const turn = noted[3 * index + 2] - poses.get(index, 2);
      if (!(dx || dy || turn)) continue;
      const offset = this.byIndex.get(index) ?? [0, 0, 0];
      offset[0] += dx;
      offset[1] += dy;
      offset[2] += turn - TURN * Math.round(turn / TURN);
      if (Math.abs(offset[0]) < farthest && Math.abs(offset[1]) < farthest) this.byIndex.set(index, offset);
      else this.byIndex.delete(index);
    }
  }

  scale(share: number): void {
    this.byIndex.forEach((offset, index) => {
      let size = 0;
      for (let field = 0; field < 3; field++) size += Math.abs((offset[field] *= share));
      if (!(size > NEGLIGIBLE)) this.byIndex.delete(index);
    });
  }

  apply(): void {
    if (this.byIndex.size === 0) return;
    const poses = this.open();
    this.byIndex.forEach((offset, index) => {
      if (index >= poses.count) return;
      this.lifted.push(index);
      for (let field = 0; field < FIELDS; field++) {
        const value = poses.get(index, field);
        this.lifted.push(value);
        poses.set(index, field, value + offset[field % 3]);
      }
    });
  }

  lift(): void {
    const { lifted } = this;
    if (lifted.length === 0) return;
    const poses = this.open();
    for (let at = 0; at < lifted.length; at += 1 + FIELDS) {
      for (let field = 0; field < FIELDS; field++) poses.set(lifted[at], field, lifted[at + 1 + field]);
    }
    lifted.length = 0;
  }
}

const BODY_FIELDS = [
  BodyField.x,
  BodyField.y,
  BodyField.angle,
  BodyField.previousX,
  BodyField.previousY,
  BodyField.previousAngle,
];

function bodyPoses({ simulation }: World): Poses {
  const { f32 } = simulation.core;
  const first = simulation.itemsOf(WorldField.bodies);
  return {
    count: simulation.lengthOf(WorldField.bodies),
    get: (index, field) => f32[first + index * BodyField.STRIDE + BODY_FIELDS[field]],
    set: (index, field, value) => void (f32[first + index * BodyField.STRIDE + BODY_FIELDS[field]] = value),
  };
}

const SPRITE_COLUMNS = [
  SpritesField.x,
  SpritesField.y,
  SpritesField.angle,
  SpritesField.previousX,
  SpritesField.previousY,
  SpritesField.previousAngle,
];

function spritePoses({ spriteStore: store }: World): Poses {
  const { f32 } = store;
  const columns = SPRITE_COLUMNS.map((column) => store.itemsOf(column));
  return {
    count: store.slotCount,
    get: (index, field) => f32[columns[field] + index],
    set: (index, field, value) => store.writePose(columns[field], index, value),
  };
}

const CAMERA_FIELDS = ["x", "y", "angle"] as const;

function cameraPoses({ cameras }: World): Poses {
  const poseOf = ({ state, previous }: Camera, field: number): Camera["previous"] => (field < 3 ? state : previous);
  return {
    count: cameras.length,
    get: (index, field) => poseOf(cameras[index], field)[CAMERA_FIELDS[field % 3]],
    set: (index, field, value) => void (poseOf(cameras[index], field)[CAMERA_FIELDS[field % 3]] = value),
  };
}

/**
 * Draws a world's bodies, sprites and cameras a little away from where they are. The offsets are added for as long as
 * a frame is being drawn, and the poses are then put back bit for bit, so the simulation never meets them.
 */
export class PoseOffsets {
  private readonly kinds: Offsets[];

  constructor(private readonly world: World) {
    this.kinds = [bodyPoses, spritePoses, cameraPoses].map((open) => new Offsets(() => open(world)));
  }

  /** Call before the state is replaced by another of the same tick. */
  notePoses(): void {
    for (const kind of this.kinds) kind.notePoses();
  }

  /** Call afterwards. Whatever has moved is then drawn where it was. */
  absorbChanges(): void {
    const { display, camera } = this.world;
    for (const kind of this.kinds) kind.absorbChanges((FARTHEST * display.width) / camera.zoom);
  }

  scale(share: number): void {
    for (const kind of this.kinds) kind.scale(share);
  }

  apply(): void {
    for (const kind of this.kinds) kind.apply();
  }

  lift(): void {
    for (const kind of this.kinds) kind.lift();
  }
}
