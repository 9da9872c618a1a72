import { expect } from "chai";
import fc from "fast-check";
import { Arena } from "../../../host/core/arena.ts";
import { Core } from "../../../host/core/core.js";
import { Keep, RawListField } from "../../../host/core/generated/memory.js";

function wordList(core, arena, keep, words) {
  const list = core.heap.createWordList(arena, keep);
  core.heap.reserveList(list, words.length);
  core.i32[(list >> 2) + RawListField.length] = words.length;
  core.u32.set(words, core.itemsOf(list));
  return list;
}

describe("the memory module's exports", () => {
  it("keep every list's contents through any order of growth and destruction, and free it all", async () => {
    const core = await Core.create();
    const action = fc.record({ arena: fc.nat(5), words: fc.nat(30_000), destroys: fc.boolean() });
    const check = (actions) => {
      const live = new Map();
      for (const { arena: id, words, destroys } of actions) {
        if (!live.has(id)) {
          const arena = core.heap.createArena();
          live.set(id, { arena, list: wordList(core, arena, Keep.State, new Uint32Array(words + 1).fill(id + 1)) });
        } else if (destroys) {
          core.heap.destroyArena(live.get(id).arena);
          live.delete(id);
        } else core.heap.reserveList(live.get(id).list, 2 * words);
        for (const [owner, { list }] of live) {
          const items = core.u32.subarray(core.itemsOf(list), core.itemsOf(list) + core.lengthOf(list));
          expect(items.every((word) => word === owner + 1)).to.equal(true);
        }
      }
      for (const { arena } of live.values()) core.heap.destroyArena(arena);
      expect(core.heap.usedBytes()).to.equal(0);
    };
    fc.assert(fc.property(fc.array(action, { minLength: 10, maxLength: 30 }), check), { seed: 1, numRuns: 30 });
    // Six lists of 240 kB at most: more than this would mean that holes are not reused.
    expect(core.u8.length).to.be.below(4e6);
  });

  it("hash every bit of state, and neither capacity nor other lists", async () => {
    const core = await Core.create();
    const arena = new Arena(core);
    const state = wordList(core, arena.address, Keep.State, new Uint32Array(21));
    const hash = arena.hash();
    core.heap.reserveList(state, 5000);
    for (const keep of [Keep.Cosmetic, Keep.Scratch]) wordList(core, arena.address, keep, [1, 2, 3]);
    expect(arena.hash()).to.equal(hash);

    const hashes = new Set([hash]);
    for (let bit = 0; bit < 21 * 32; bit++) {
      core.u32[core.itemsOf(state) + (bit >> 5)] ^= 1 << bit;
      hashes.add(arena.hash());
      core.u32[core.itemsOf(state) + (bit >> 5)] ^= 1 << bit;
    }
    expect(hashes.size).to.equal(21 * 32 + 1);
  });

  it("refuse a request past the limit, however large, and go on working", async () => {
    const core = await Core.create({ maxMemory: 2 ** 20 });
    const list = wordList(core, core.heap.createArena(), Keep.State, [7]);
    for (const words of [2 ** 18, 2 ** 30, 2 ** 31 - 1]) {
      expect(() => core.heap.reserveList(list, words))
        .to.throw()
        .with.property("code", "OUT_OF_MEMORY");
    }
    core.heap.reserveList(list, 1000);
    expect(core.u32[core.itemsOf(list)]).to.equal(7);
  });
});
