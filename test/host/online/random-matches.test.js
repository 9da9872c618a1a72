import { expect } from "chai";
import { EffectLedger } from "../../../host/online/prediction/ledger.js";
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

describe("presses that a stall has held up", () => {
  it("are heard once each, however slowly they land", () => {
    const ledger = new EffectLedger(0);
    let heard = 0;
    const fireAt = (tick) => (ledger.beginTick(tick, false), ledger.claim("shot", () => heard++));
    const presses = [10, 20, 30];
    presses.forEach(fireAt);
    ledger.rollBackTo(0);
    presses.forEach((_, index) => {
      const present = 50 + 20 * index;
      ledger.caughtUp(present - 1, 0, presses[index]);
      fireAt(present);
      ledger.caughtUp(present, present, presses[index + 1]);
    });
    expect(heard).to.equal(3);
  });
});
