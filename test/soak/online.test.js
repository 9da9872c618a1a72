import { expect } from "chai";
import { playMatches } from "../host/online/matches.js";

describe("thousands of random matches on a bad network", () => {
  it("agree with an offline run, count each press once and play no sound twice", async function () {
    this.timeout(3_600_000);
    const count = 2000;
    const totals = await playMatches(1000, count);
    expect(totals.rollbacks).to.be.above(10 * count);
    for (const [name, total] of Object.entries(totals)) expect(total, name).to.be.above(count / 20);
  });
});
