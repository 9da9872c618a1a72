import { expect } from "chai";
import { breaches, jointLaws } from "../host/physics/joint-laws.js";

const SCENES = 5000;

describe(`joints in ${SCENES} random scenes`, function () {
  this.timeout(600_000);
  for (const [name, law] of Object.entries(jointLaws)) {
    it(name, async () => expect(await breaches(law, SCENES)).to.deep.equal([]));
  }
});
