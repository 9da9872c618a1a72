import { expect } from "chai";
import { createWorld, richText } from "sprocket2d";
import { blankImage, openStage } from "../render/support.js";

describe("a text sprite", () => {
  let world;
  beforeEach(async () => (world = await createWorld()));
  afterEach(() => world.destroy());

  it("rewinds its text and style with the world", () => {
    const damage = world.addText({ text: "-1", style: { size: 10 }, x: 5 });
    const snapshot = world.snapshot();
    Object.assign(damage, { text: "-2", style: { size: 20 } });
    damage.destroy();
    world.restore(snapshot);
    expect([damage.text, damage.style, damage.x]).to.eql(["-1", { size: 10, align: "center", baseline: "middle" }, 5]);
  });

  it("takes a rich text, reads as its words, and rewinds its reveal", async () => {
    const { game, world, quads } = await openStage();
    const icon = { image: blankImage(), alt: "*" };
    const sprite = world.addText({ text: richText([icon, " ", icon]), x: 50, y: 50, reveal: 1 });
    const shown = () => (game.draw(), quads().length);
    const snapshot = world.snapshot();
    const counts = [shown()];
    Object.assign(sprite, { reveal: 3, style: { size: 30 } });
    counts.push(shown());
    world.restore(snapshot);
    expect([sprite.text, ...counts, shown()]).to.eql(["* *", 1, 2, 1]);
    game.destroy();
  });

  it("refuses a bad text, style or option at once, and adds nothing", () => {
    expect(() => world.addText({ text: 12 })).to.throw("must be a string");
    expect(() => world.addText({ text: "a", style: { color: "red" } })).to.throw("hex string");
    expect(() => world.addText({ text: "a", layr: 1 })).to.throw('Did you mean "layer"?');
    expect(world.spriteCount).to.equal(0);
  });
});
