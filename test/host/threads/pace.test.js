import { expect } from "chai";
import { Pace } from "../../../host/world/physics/pace.js";

/** The mean time of a step that takes 1 alone, and `shared(step)` on threads. */
function meanTime(shared) {
  const pace = new Pace();
  let total = 0;
  for (let step = 0; step < 3000; step++) {
    const time = pace.isSharing ? shared(step) : 1;
    pace.record(time);
    total += time;
  }
  return total / 3000;
}

describe("the choice whether to share steps", () => {
  it("keeps nearly all of a gain", () => expect(meanTime(() => 0.6)).to.be.below(0.61));

  it("suffers little of a loss", () => expect(meanTime(() => 2)).to.be.below(1.03));

  it("follows a machine that changes", () => {
    const time = meanTime((step) => (step >= 1000 && step < 2000 ? 2 : 0.6));
    expect(time).to.be.below((0.6 + 1 + 0.6) / 3 + 0.05);
  });
});
