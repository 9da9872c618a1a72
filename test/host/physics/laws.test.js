import { expect } from "chai";
import { describeLaws } from "../../support/physics/law-tests.js";
import { breachesIn } from "../../support/physics/laws.js";

describeLaws(400);

describe("a heavy body on a light link", () => {
  it("leaves a wall with no more energy than it came with", async () => {
    for (const seed of [612, 1948, 3876]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });
});

describe("a light hub between heavy bodies", () => {
  it("keeps its limits when it is crushed or whirled", async () => {
    for (const seed of [12, 638, 954, 3422, 11804, 15422]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });

  it("takes no more from what it hits than that has lost", async () => {
    for (const seed of [1204, 9164, 10884, 14524, 16392]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });

  it("keeps their momentum, when it is jammed between them with no ground near", async () => {
    for (const seed of [16078, 17534]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });

  it("passes on no more energy than it has lost, when it is wedged", async () => {
    for (const seed of [2928, 24360, 48244]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });
});

describe("a star with a spike in a thin wall", () => {
  it("is neither flung nor held still", async () => {
    for (const seed of [37656, 39044, 59844]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });
});

describe("a thin plank", () => {
  it("does not hang at speed in a join between bricks", async () => {
    expect(await breachesIn(18144, 1)).to.deep.equal([]);
  });
});

describe("a dumbbell", () => {
  it("is not flung out of a body that it has hooked into", async () => {
    expect(await breachesIn(233242, 1)).to.deep.equal([]);
  });
});

describe("a wedge", () => {
  it("gains nothing from bouncing on its corners, or while it is squeezed", async () => {
    for (const seed of [43901, 56016]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });
});

describe("an elastic body", () => {
  it("keeps its energy on a corner that bore a load, and however fast it spins", async () => {
    for (const seed of [23001, 59329, 47417, 417977]) expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });

  it("keeps its energy when it is joined, and is put back or held out of a wall", async () => {
    for (const seed of [5357, 14537, 17353, 19709, 501301, 512105, 709233])
      expect(await breachesIn(seed, 1)).to.deep.equal([]);
  });

  it("does not hang by a tip in a join beside a corner", async () => {
    expect(await breachesIn(19673, 1)).to.deep.equal([]);
  });
});
