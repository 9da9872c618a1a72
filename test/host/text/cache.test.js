import { expect } from "chai";
import { Typesetter } from "../../../host/text/typesetter.js";

const range = (count) => [...Array(count).keys()];

describe("the text cache", () => {
  const kinds = {
    texts: (typesetter, index) => typesetter.measure(`Villager ${index}`, {}),
    "styles of one text": (typesetter, index) => typesetter.measure("Villager", { maxWidth: 10 + index }),
  };
  for (const [name, measure] of Object.entries(kinds)) {
    it(`keeps any number of ${name} that are in use, while others come and go`, () => {
      const typesetter = new Typesetter(true);
      const all = () => range(name === "texts" ? 3000 : 100).map((index) => measure(typesetter, index));
      const first = all();
      for (let frame = 1; frame < 30; frame++) {
        typesetter.beginFrame();
        for (const index of range(150)) measure(typesetter, 5000 * frame + index);
        expect(all().every((size, index) => size === first[index])).to.equal(true);
      }
    });

    it(`lets go of ${name} that are out of use, also when nothing is drawn`, () => {
      const typesetter = new Typesetter(true);
      const first = measure(typesetter, 0);
      for (let tick = 1; tick < 2200; tick++) {
        typesetter.beginTick();
        measure(typesetter, tick);
      }
      expect(measure(typesetter, 0)).to.eql(first).and.not.equal(first);
    });
  }
});
