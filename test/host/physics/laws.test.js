import { expect } from "chai";
import { describeLaws } from "../../support/physics/law-tests.js";
import { breachesIn } from "../../support/physics/laws.js";

describeLaws({ scenes: 400, mostStrained: 4 });

describe("a heavy body on a light link", () => {
  it("leaves a wall with no more energy than it came with", async () => {
    for (const seed of [612, 1948, 3876]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });
});
