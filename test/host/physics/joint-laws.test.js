import { expect } from "chai";
import { breaches, jointLaws } from "./joint-laws.js";

describe("random joints", () => {
  for (const [name, law] of Object.entries(jointLaws)) {
    it(name, async () => expect(await breaches(law, 60)).to.deep.equal([]));
  }
});
