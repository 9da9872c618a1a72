import { expect } from "chai";
import { breaches, jointLaws } from "../host/physics/joint-laws.js";

const SCENES = 5000;
/**
 * How many scenes may still break each law. Those that do have several joints in a row, with anchors tens of radii
 * outside their bodies or masses a hundred times apart.
 */
const KNOWN = [65, 35, 35, 0];

describe(`joints in ${SCENES} random scenes`, function () {
  this.timeout(600_000);
  Object.entries(jointLaws).forEach(([name, law], index) => {
    it(name, async () => {
      const found = await breaches(law, SCENES);
      expect(found, found.slice(0, 5).join("\n")).to.have.length.at.most(KNOWN[index]);
    });
  });
});
