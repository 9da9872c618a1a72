import { getHeapSpaceStatistics } from "node:v8";
import { expect } from "chai";
import { play } from "./support.js";

const youngBytes = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

describe("Input with keys held", () => {
  it("allocates nothing for a tick or a query", async () => {
    const { game, input, down } = await play({
      input_mappings: { left: "A", right: "D", move: "WASD", jump: "Space" },
    });
    const { simulation } = game;
    down("KeyD", "Space");
    let sum = 0;
    const growthOver = (ticks) => {
      const before = youngBytes();
      for (let tick = 0; tick < ticks; tick++) {
        simulation.stepFromDevices(false);
        sum += input.state("jump").length + input.isDown("jump") + input.isPressed("jump") + input.isCancelled("jump");
        sum += (input.axis("left", "right") > 0) + (input.vector("move").x > 0) + (input.pointer.worldX > 0);
        sum += input.wasPressedWithin("jump", 5) + input.activeContexts().length + input.touches.length;
      }
      return youngBytes() - before;
    };
    // V8 boxes numbers until it has optimized the code. Negative growth means that a collection ran.
    const samples = Array.from({ length: 60 }, () => growthOver(2000)).filter((bytes) => bytes > 0);
    // One object a tick would be 32 kB; reading the heap's size takes about 2 kB.
    expect(Math.min(...samples)).to.be.below(8000);
    expect(sum).to.be.above(0);
  });
});
