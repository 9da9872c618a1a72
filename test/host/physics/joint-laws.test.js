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
});
