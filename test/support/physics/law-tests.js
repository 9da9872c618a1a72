import { expect } from "chai";
import { breachesIn } from "./laws.js";

export function describeLaws(scenes) {
  describe(`the laws of physics, in ${scenes} random scenes,`, () => {
    it("keep bodies in their rooms, momentum, energy, limits, events and replays", async () => {
      expect(await breachesIn(0, scenes)).to.deep.equal([]);
    }).timeout(500 * scenes);
  });
}
