import { expect } from "chai";
import { failureOf, useLevels } from "./support.js";

describe("a map, as Tiled means it,", () => {
  const { loadFiles, newWorld, warnings } = useLevels();
  const size = { tilewidth: 16, tileheight: 16 };
  const sheet = (more) => [{ firstgid: 1, name: "sheet", image: "sheet.png", ...size, ...more }];
  const load = (more) =>
    loadFiles({ "a.tmj": { orientation: "orthogonal", width: 1, height: 1, ...size, tilesets: sheet(), ...more } });
  const layer = (more) => ({ type: "tilelayer", name: "a", width: 1, height: 1, data: [1], ...more });

  it("steps from hexagon to hexagon by a side and half of the rest, rounded down", async () => {
    for (const [staggeraxis, across, side, step] of [
      ["y", 33, 17, 25],
      ["y", 32, 17, 24],
      ["x", 33, 16, 24],
      ["x", 35, 17, 26],
    ]) {
      const shape = {
        orientation: "hexagonal",
        staggeraxis,
        tilewidth: across,
        tileheight: across,
        hexsidelength: side,
      };
      const level = (await newWorld()).addTilemap({ map: await load(shape) });
      const [first, far] = [level.cellToWorld(0, 0), level.cellToWorld(10, 10)];
      expect(far[staggeraxis] - first[staggeraxis]).to.equal(10 * step);
      expect(level.worldToCell(far)).to.eql({ column: 10, row: 10 });
    }
  });

  it("stops an animation for good on its first frame of no duration", async () => {
    const animation = [100, 50, 0, 100].map((duration, tileid) => ({ tileid, duration }));
    const { animation: clip, frames } = (await load({ tilesets: sheet({ tiles: [{ id: 0, animation }] }) })).tile(0);
    expect([clip.repeat, clip.frames.length, frames.at(-1).index, frames.at(-1).duration > 1e9]).to.eql([
      1,
      3,
      2,
      true,
    ]);
  });

  it("blends each layer by its own mode, and not by its group's", async () => {
    const map = await load({
      layers: [{ type: "group", mode: "overlay", layers: [layer(), layer({ mode: "screen" })] }],
    });
    expect([map.layers.map(({ blend }) => blend), warnings]).to.eql([["normal", "screen"], []]);
  });

  it("shifts a layer by its parallax times the view's distance from the origin", async () => {
    const map = await load({ parallaxoriginx: 100, layers: [layer({ parallaxx: 0.25 })] });
    // The view starts with its center at 400. With its own at 160, Tiled 1.8.2 shows a layer of parallax 0 at 60.
    expect((await newWorld()).addTilemap({ map }).layer("a").x).to.equal(0.75 * (400 - 100));
  });

  it("has its cells as XML elements by the million, but no more other elements than the limit", async function () {
    this.timeout(20_000);
    const xml = (inside) =>
      `<map orientation="orthogonal" width="1100" height="1000" tilewidth="1" tileheight="1">${inside}</map>`;
    const cells = `<layer name="a" width="1100" height="1000"><data>${"<tile/>".repeat(1.1e6)}</data></layer>`;
    expect((await loadFiles({ "a.tmx": xml(cells) })).layers).to.have.length(1);
    expect(await failureOf(loadFiles({ "a.tmx": xml("<a/>".repeat(1.1e6)) }))).to.include({ code: "LIMIT_EXCEEDED" });
  });

  it("keeps a text's entities, lines and characters outside the first plane", async () => {
    const properties =
      '<property name="a" value="&lt;&#233;&#x1F600;&amp;lt;"/><property name="b">x\r\n  <![CDATA[<y>]]></property>';
    const text = `<?xml version="1.0"?>\r\n<!DOCTYPE map SYSTEM "map.dtd"><map orientation="orthogonal" width="1" height="1"\r\n tilewidth='1' tileheight="1"><!-- <a> --><properties>${properties}</properties></map>\r\n`;
    expect((await loadFiles({ "a.tmx": text })).properties).to.eql({ a: "<é😀&lt;", b: "x\n  <y>" });
  });
});
