import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import disk from "node:fs/promises";
import { join } from "node:path";
import { expect } from "chai";
import { createSaveSlots, defineScene, loadGame, playReplay, recordReplay, saveGame } from "sprocket2d";
import { temporaryFolder } from "../../support/projects.js";
import { open, rejectionOf } from "../game/helpers.js";

const scene = defineScene({ setup: () => ({ count: 0 }), tick: (_, state) => void state.count++ });

describe("save slots in Node", () => {
  let folder, slots, game;

  beforeEach(async () => {
    folder = join(temporaryFolder(), "new", "saves");
    slots = createSaveSlots({ name: "test", folder });
    game = await open({ scene });
  });

  it("keep saves under any names, with a label and a time, the latest first", async () => {
    expect(await slots.list()).to.eql([]);
    const names = ["quick", "Quick", "../up", "con", "一 +%"];
    const before = Date.now();
    for (const name of names) {
      game.step();
      await slots.save(game, name, { label: `<b>${name}` });
      await new Promise((resolve) => setTimeout(resolve, 3));
    }
    const listed = await createSaveSlots({ name: "test", folder }).list();
    expect(listed.map(({ slot, label }) => [slot, label])).to.eql(names.map((name) => [name, `<b>${name}`]).reverse());
    expect(listed[0].time).to.be.within(before, Date.now());
    expect(new Set(readdirSync(folder).map((file) => file.toLowerCase())).size).to.equal(names.length);
    await slots.load(game, "Quick");
    expect(game.scenes.stateOf(scene).count).to.equal(2);
    await slots.remove("Quick");
    expect((await rejectionOf(slots.load(game, "Quick"))).code).to.equal("UNKNOWN_NAME");
  });

  it("take calls in order, each with the game as it was at the call", async () => {
    const calls = [slots.save(game, "a"), (game.step(5), slots.save(game, "a")), (game.step(), slots.load(game, "a"))];
    await Promise.all(calls);
    expect(game.ticks).to.equal(5);
  });

  it("export a file that import and loadGame both take", async () => {
    game.step(7);
    await slots.save(game, "a", { label: "Cave" });
    const file = await slots.export("a");
    await slots.import("b", new Blob([file]));
    await slots.import("c", await saveGame(game));
    expect((await slots.list()).map(({ label }) => label).sort()).to.eql(["", "Cave", "Cave"]);
    const other = await open({ scene });
    await loadGame(other, file);
    expect(other.hash()).to.equal(game.hash());
  });

  it("keep the save before a write that fails halfway, a state that cannot be saved, or a damaged import", async () => {
    await slots.save(game, "a");
    const file = await slots.export("a");
    game.step();
    const { writeFile } = disk;
    disk.writeFile = async (path, bytes) => {
      await writeFile(path, bytes.subarray(0, 9));
      throw Object.assign(new Error("no space left"), { code: "ENOSPC" });
    };
    const full = await rejectionOf(slots.save(game, "a")).finally(() => (disk.writeFile = writeFile));
    game.scenes.stateOf(scene).later = () => {};
    const codes = [
      full,
      await rejectionOf(slots.save(game, "a")),
      await rejectionOf(slots.import("a", file.subarray(0, -1))),
    ];
    expect(codes.map(({ code }) => code)).to.eql(["STORAGE_FULL", "UNCAPTURABLE_STATE", "INVALID_FILE"]);
    expect([await slots.export("a"), readdirSync(folder)]).to.eql([file, ["a.save"]]);
  });

  it("list a damaged slot as that, beside the others", async () => {
    for (const slot of ["a", "b"]) await slots.save(game, slot);
    writeFileSync(join(folder, "a.save"), readFileSync(join(folder, "a.save")).subarray(0, 30));
    writeFileSync(join(folder, "notes.txt"), "");
    mkdirSync(join(folder, "c.save"));
    expect((await slots.list()).map(({ slot, isDamaged }) => [slot, isDamaged])).to.eql([["b", undefined], ["a", true], ["c", true]]); // prettier-ignore
  });

  it("save from inside a tick at its end, and not at all in a replay", async () => {
    const saver = defineScene({ tick: ({ game }) => game.ticks === 3 && void slots.save(game, "auto") });
    const player = await open({ scene: saver });
    const recording = recordReplay(player);
    player.step(9);
    const replay = await recording.save();
    await slots.load(player, "auto");
    expect(player.ticks).to.equal(3);
    await slots.remove("auto");
    const viewer = await open({ scene: saver });
    const playback = await playReplay(viewer, replay);
    viewer.step(5);
    // As the viewer's pause menu would.
    await slots.save(viewer, "auto");
    await playback.finish();
    expect(await slots.list()).to.eql([]);
  });

  it("save from inside the first setup at its end", async () => {
    const saver = defineScene({ setup: ({ game }) => (void slots.save(game, "auto"), { lives: 3 }) });
    const player = await open({ scene: saver });
    await slots.load(player, "auto");
    expect(player.scenes.stateOf(saver)).to.eql({ lives: 3 });
  });
});
