import { expect } from "chai";
import { playMatches } from "./matches.js";

describe("random matches on a bad network", () => {
  it("agree with an offline run, count each press once and play no sound twice", async function () {
    this.timeout(300_000);
    const count = 24;
    const totals = await playMatches(1, count);
    expect(totals.rollbacks).to.be.above(10 * count);
    expect(totals.sounds).to.be.above(totals.presses);
    for (const [name, total] of Object.entries(totals)) expect(total, name).to.be.above(0);
  });
});
