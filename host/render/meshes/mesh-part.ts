import type { Core } from "../../core/core.js";
import meshesModule from "../../core/generated/meshes.binary.js";
import { type Exports, MeshesField } from "../../core/generated/meshes.js";
import { Fill } from "../../core/generated/sprites.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { Device } from "../gl/device.js";
import { type Glsl, Variant } from "../gl/glsl.js";
import { type Program, type ProgramPart, Unit } from "../gl/program.js";
import { RecordTexture } from "../gl/records.js";

/** A rope's quad reaches from its own point to the next one's, so the last has no area. See `drawRope` for the record. */
const GLSL: Glsl = {
  shared: "uniform usampler2D sp_vertices;\nVARYING vec4 sp_vertexColor;",
  vertex: `sp_vertexColor = vec4(1);
  if (fill == ${Fill.Mesh} && sp_shape.y > 0.) {
    int point = quad + (corner.x > 0. && uintBitsToFloat(rest.x) < 1. ? 2 : 0);
    vec4 place = uintBitsToFloat(sp_fetch(sp_quads, point));
    uvec4 look = sp_fetch(sp_quads, point + 1);
    position = place.xy - sp_origin.xy + place.zw * (1. - 2. * corner.y);
    if (sp_shape.x == 0.) corner.x = uintBitsToFloat(look.x);
    sp_vertexColor = sp_unpack(look.y);
  } else if (fill == ${Fill.Mesh}) {
    uvec4 vertex = sp_fetch(sp_vertices, int(first[sp_vertex & 3]));
    position = uintBitsToFloat(vertex.xy) - sp_origin.xy;
    corner = vec2(vertex.zz >> uvec2(0, 16) & 65535u) / 65535.;
    sp_vertexColor = sp_unpack(vertex.w);
  }`,
  fragment: "sp_result *= sp_vertexColor;\nsp_cover *= sp_vertexColor.a;",
};

class VertexTexture extends RecordTexture {
  /** The batch's frame that it holds. */
  frame = -1;

  constructor({ gl, maxSize }: Device) {
    super(gl, Unit.Vertices, maxSize);
  }
}

/** A batch's vertices: gathered from the meshes of every world, and sent to the GPU with the first draw that needs them. */
export class MeshPart implements ProgramPart {
  readonly variant = Variant.Meshes;
  readonly wasm: Exports;
  readonly address: number;
  private readonly core: Core;
  private frame = -1;

  private constructor(private readonly batch: QuadBatch) {
    this.core = batch.core;
    this.wasm = this.core.exportsOf(meshesModule);
    this.address = this.wasm.createMeshes(batch.arena.address);
  }

  static of(batch: QuadBatch): MeshPart {
    return (batch.meshes as MeshPart | undefined) ?? batch.useMeshes(new MeshPart(batch));
  }

  /** Makes room for the arrays of one mesh, and returns its word index. */
  begin(length: number): number {
    const { core, batch } = this;
    if (this.frame !== batch.frame) core.resize(this.list(MeshesField.vertices), 0);
    this.frame = batch.frame;
    return core.resize(this.list(MeshesField.numbers), length);
  }

  glsl(): Glsl {
    return GLSL;
  }

  prepare(device: Device, program: Program): void {
    const texture = device.attachment(VertexTexture);
    program.assignUnits("sp_vertices", Unit.Vertices);
    if (texture.frame !== this.frame)
      device.stats.uploadBytes += texture.upload(this.core, this.list(MeshesField.vertices));
    texture.frame = this.frame;
  }

  private list(field: MeshesField): number {
    return this.core.i32[(this.address >> 2) + field];
  }
}
