import { expect } from "chai";
import fc from "fast-check";
import { angleTo, distance, hypot, polar, towards } from "sprocket2d";

describe("vectors", () => {
  it("hypot agrees with Math.hypot to rounding, at every magnitude", () => {
    const number = fc.double({ noNaN: true, min: -1e307, max: 1e307 });
    const agrees = (x, y) => Math.abs(hypot(x, y) - Math.hypot(x, y)) <= 5e-16 * Math.hypot(x, y) + Number.MIN_VALUE;
    fc.assert(fc.property(number, number, agrees), { seed: 1, numRuns: 2000 });
    expect([hypot(3, -4), hypot(0, 0), hypot(-Infinity, 1), hypot(NaN, 1)]).to.eql([5, 0, Infinity, NaN]);
  });

  it("measure and aim from one point to another", () => {
    const [from, to] = [
      { x: 1, y: 2 },
      { x: 4, y: 6 },
    ];
    expect([distance(from, to), towards(from, to, 10)]).to.eql([5, { x: 6, y: 8 }]);
    expect(distance(polar(angleTo(from, to), 5, from), to)).to.be.below(1e-14);
  });

  it("point nowhere from a point to itself", () => {
    expect(towards({ x: 3, y: 3 }, { x: 3, y: 3 }, 50)).to.eql({ x: 0, y: 0 });
  });
});
