import { expect } from "chai";
import { atlas, createGame, createStore, sound } from "sprocket2d";
import { expectFailure, png, useSites, wav } from "./site.js";

describe("files as their tools write them", () => {
  const { onDisk } = useSites();
  const frame = (x, side = 16) => ({
    frame: { x, y: 0, w: side, h: side },
    spriteSourceSize: { x: 0, y: 0, w: 16, h: 16 },
    sourceSize: { w: 16, h: 16 },
  });
  async function loadSheet(frames, frameTags = []) {
    const { assets } = await onDisk({
      "a.png": png(128, 32),
      "a.json": { frames, meta: { image: "a.png", frameTags } },
    });
    return assets.load(atlas("a.json"));
  }
  const sheetOf = (names, ...tags) =>
    loadSheet(
      Object.fromEntries(names.map((name, at) => [name, frame(16 * at)])),
      tags.map(([name, from, to]) => ({ name, from, to })),
    );
  const SHARED = ["hero 0.ase", "hero 1.ase", "hero 2.ase", "slime 0.ase", "slime 1.ase"];
  const firstOf = (sheet, ...clips) => clips.map((name) => sheet.clip(name).frames[0].name);

  it("leave out Aseprite's inner padding", async () => {
    const { region, trim } = (await loadSheet({ a: frame(20, 20) })).frame("a");
    expect([region, trim]).to.eql([22, 0].map((x) => ({ x, y: x && 2, width: 16, height: 16 })));
  });

  it("count each tag of a shared sheet within its own sprite", async () => {
    const byOrder = await sheetOf(SHARED, ["idle", 0, 0], ["run", 1, 2], ["idle", 0, 1]);
    expect(firstOf(byOrder, "hero/idle", "run", "slime/idle")).to.eql(["hero 0.ase", "hero 1.ase", "slime 0.ase"]);
    expect(firstOf(await sheetOf(SHARED, ["slime/ooze", 1, 1]), "slime/ooze")).to.eql(["slime 1.ase"]);
    await expectFailure(sheetOf(SHARED, ["ooze", 0, 1]), "INVALID_FILE", "--tagname-format");
  });

  it("take one sprite for one, however its frames are named", async () => {
    const byTag = await sheetOf(["idle0", "idle1", "run0", "run1"], ["idle", 0, 1], ["run", 2, 3]);
    const byLayer = await sheetOf(["a (x) 0.ase", "a (x) 1.ase", "a (y) 0.ase", "a (y) 1.ase"], ["run", 1, 1]);
    expect([...firstOf(byTag, "run"), ...firstOf(byLayer, "run")]).to.eql(["run0", "a (x) 1.ase"]);
  });

  it("give a WAV's true length where a generator has miscounted", async () => {
    const size = wav(1).length - 44;
    for (const [whole, stated] of [
      [36 + 2 * size, 2 * size],
      [80 + size, 44 + size],
      [36 + size, 3 * size],
      [0, 0],
    ]) {
      const file = wav(1);
      file.writeUInt32LE(whole, 4);
      file.writeUInt32LE(stated, 40);
      expect((await (await onDisk({ a: file })).assets.load(sound("a"))).duration, `${stated}`).to.equal(1);
    }
  });

  it("have a config's choices in any letter case, and a coded error for what nests too deep", async () => {
    const game = await createGame({ config: { window: { scaling: "Integer" } } });
    expect(game.config.window.scaling).to.equal("integer");
    game.destroy();
    const { folder } = await onDisk({ "a.json": `{"mine":${"[".repeat(5000)}` });
    expect(await createGame({ config: `${folder}/a.json` }).catch((error) => error)).to.include({
      code: "INVALID_CONFIG",
    });
    const deep = Array.from({ length: 20_000 }).reduce((inner) => ({ inner }), {});
    expect(() => createStore({ name: "deep", defaults: {} }).save(deep)).to.throw(/128 deep/);
  });
});
