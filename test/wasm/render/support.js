import { Core } from "../../../host/core/core.js";
import { RawListField } from "../../../host/core/generated/memory.js";
import spritesModule from "../../../host/core/generated/sprites.binary.js";
import * as layout from "../../../host/core/generated/sprites.js";

const { BatchField, FrameField, QuadField, SpriteField, SpritesField, ViewField, UNIT_BITS } = layout;

/** The sprite module with a store and a batch, one 16 x 8 frame, and a view of 0..100 either way. */
export async function openSprites() {
  const core = await Core.create();
  await core.load(spritesModule);
  const wasm = core.exportsOf(spritesModule);
  const arena = core.heap.createArena();
  const sprites = wasm.createSprites(arena, 0);
  const batch = wasm.createBatch(arena);
  const scenery = wasm.createScenery(arena);
  const pointer = (record, field) => core.i32[(record >> 2) + field];
  const items = (field) => core.itemsOf(pointer(sprites, field));
  const resize = (list, length) => {
    core.heap.reserveList(list, length);
    core.i32[(list >> 2) + RawListField.length] = length;
    return core.itemsOf(list);
  };
  const assign = (at, fields, values) => {
    for (const [name, value] of Object.entries(values)) core.f32[at + fields[name]] = value;
  };

  const frame = resize(pointer(sprites, SpritesField.frames), 1);
  core.i32.fill(0, frame, frame + FrameField.STRIDE);
  assign(frame, FrameField, {
    u1: 16,
    v1: 8,
    width: 16,
    height: 8,
    pivotX: 0.5,
    pivotY: 0.5,
    trimWidth: 1,
    trimHeight: 1,
  });
  core.i32[resize(pointer(sprites, SpritesField.textureIds), 1)] = 0;
  const setView = (values) => assign(pointer(batch, BatchField.view) >> 2, ViewField, values);
  setView({ right: 100, bottom: 100, pixelScale: 1, alpha: 1 });

  const recordOf = (slot) => items(SpritesField.records) + slot * SpriteField.STRIDE;
  function move(slot, pose) {
    for (const [name, value] of Object.entries(pose)) core.f32[items(SpritesField[name]) + slot] = value;
    wasm.touchSprites(sprites, slot, 1);
  }

  /** Each sprite is tinted with `id`, by which its quad is known. */
  function add({ id = 0, x = 50, y = 50, angle = 0, ...fields } = {}) {
    const slot = wasm.addSprite(sprites);
    move(slot, { x, y, angle });
    assign(recordOf(slot), SpriteField, fields);
    core.i32[recordOf(slot) + SpriteField.frame] = 0;
    core.u32[recordOf(slot) + SpriteField.tint] = 0xff000000 + id;
    return slot;
  }

  function quads() {
    const list = pointer(batch, BatchField.quads);
    return Array.from({ length: core.lengthOf(list) }, (_, index) => {
      const at = core.itemsOf(list) + index * QuadField.STRIDE;
      const numbers = ["x", "y", "ax", "ay", "bx", "by"].map((name) => [name, core.f32[at + QuadField[name]]]);
      const unit = core.u32[at + QuadField.style] % 2 ** UNIT_BITS;
      return { ...Object.fromEntries(numbers), id: core.u32[at + QuadField.color] & 0xffffff, unit };
    });
  }

  function clear() {
    for (const field of [BatchField.quads, BatchField.regions, BatchField.draws]) resize(pointer(batch, field), 0);
  }

  function draw() {
    clear();
    if (wasm.beginSprites(sprites, batch, scenery, 0)) wasm.emitSprites(sprites, batch);
    return quads();
  }

  return { core, wasm, sprites, batch, pointer, assign, setView, add, move, quads, clear, draw };
}
