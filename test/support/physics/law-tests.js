import { expect } from "chai";
import { breachesIn } from "./laws.js";

/**
 * A light body that is wrenched or crushed between far heavier ones is more than a substep can solve. The strain can
 * come back as speed, or hold a joint past its limit, so these two laws are held to a rate.
 */
const STRAINED = /^(energy never grows|limits are kept)/;

export function describeLaws({ scenes, mostStrained }) {
  describe(`the laws of physics, in ${scenes} random scenes,`, function () {
    this.timeout(500 * scenes);
    let breaches;
    before(async () => (breaches = await breachesIn(0, scenes)));

    it("keep bodies in their rooms, momentum, elastic energy, events and replays in all", () => {
      expect(breaches.filter((breach) => !STRAINED.test(breach))).to.deep.equal([]);
    });

    it(`keep energy down, and limits, in all but ${mostStrained}`, () => {
      const strained = breaches.filter((breach) => STRAINED.test(breach));
      expect(strained.length, strained.join("\n")).to.be.at.most(mostStrained);
    });
  });
}
