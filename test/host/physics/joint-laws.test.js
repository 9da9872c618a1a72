import { expect } from "chai";
import { breaches, jointLaws } from "./joint-laws.js";

describe("random joints", () => {
  for (const [name, law] of Object.entries(jointLaws)) {
    it(name, async () => expect(await breaches(law, 60)).to.deep.equal([]));
  }

  it("take back what an overloaded hub has put into its springs", async () => {
    const law = jointLaws["keep the momentum and energy of a free mechanism from growing"];
    expect(await law(3837)).to.equal(false);
  });

  it("keep a strained hinge's motor within its limits", async () => {
    const law = jointLaws["keep a motor of any strength within its limits"];
    for (const seed of [440, 849, 1812, 2417, 3850, 17017]) expect(await law(seed)).to.equal(false);
  });
});
