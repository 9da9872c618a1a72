import type { Rect } from "../../common/geometry.js";
import { LightingField } from "../../core/generated/lighting.js";
import type { Body } from "../../world/physics/body.js";
import type { Terrain } from "../../world/physics/terrain.js";
import type { Lighting } from "./lighting.js";
import type { LightSystem } from "./system.js";

/** Outlines are fetched for this much more on each side than is needed, as a share of that, so that a moving view seldom asks again. */
const MARGIN = 0.25;

/** The outlines of the tiles in an area, as they were at one edition of the terrain. */
export class Outlines {
  readonly area: Rect = { x: 0, y: 0, width: 0, height: 0 };
  edition = -1;
  /** The two ends of each edge, for each collider. */
  readonly edges = new Map<Body, number[]>();

  cover(terrain: Terrain, needed: Rect): void {
    const { area, edges } = this;
    const isWithinX = needed.x >= area.x && needed.x + needed.width <= area.x + area.width;
    const isWithinY = needed.y >= area.y && needed.y + needed.height <= area.y + area.height;
    if (isWithinX && isWithinY && this.edition === terrain.edition) return;
    this.edition = terrain.edition;
    area.x = needed.x - MARGIN * needed.width;
    area.y = needed.y - MARGIN * needed.height;
    area.width = (1 + 2 * MARGIN) * needed.width;
    area.height = (1 + 2 * MARGIN) * needed.height;
    edges.clear();
    terrain.edges(area, (x1, y1, x2, y2, body) => {
      if (!edges.has(body)) edges.set(body, []);
      edges.get(body)!.push(x1, y1, x2, y2);
    });
  }
}

/** Tells wasm what casts shadows beyond the static shapes that it finds itself, and which of those do not. */
export class Casters {
  private rulings!: Lighting["rulings"];

  constructor(private readonly system: LightSystem) {}

  /** `area` holds all that the lights reach. */
  send({ rulings }: Lighting, outlines: Outlines, area: Rect): void {
    const { system } = this;
    const { terrain } = system.world.simulation;
    for (let list = LightingField.walls; list <= LightingField.nonCasters; list++) {
      system.arena.core.resize(system.list(list), 0);
    }
    this.rulings = rulings;
    if (terrain) {
      outlines.cover(terrain, area);
      outlines.edges.forEach(this.sendOutline, this);
    }
    rulings.forEach(this.sendRuling, this);
  }

  private sendOutline(ends: number[], body: Body): void {
    const { wasm, address } = this.system;
    // Its shapes are only those pieces that happen to be near something that moves.
    this.append(LightingField.nonCasters, body);
    if (this.rulings.get(body) === false) return;
    for (let at = 0; at < ends.length; at += 4) {
      wasm.addWall(address, ends[at], ends[at + 1], ends[at + 2], ends[at + 3], body.slot);
    }
  }

  private sendRuling(casts: boolean, body: Body): void {
    this.append(casts ? LightingField.casters : LightingField.nonCasters, body);
  }

  private append(field: LightingField, body: Body): void {
    const { core } = this.system.arena;
    const list = this.system.list(field);
    const index = core.lengthOf(list);
    const items = core.resize(list, index + 1);
    core.i32[items + index] = body.slot;
  }
}
