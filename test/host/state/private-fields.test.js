import { expect } from "chai";
import { whyUnseen } from "../../../host/core/state/unseen.js";

/** From text, so that no formatter or compiler rewrites the class. */
const verdictOn = (members) => whyUnseen(new Function(`return new (class Foe{${members}})`)());

describe("the search for private fields", () => {
  it("finds one however it is laid out", () => {
    const layouts = [
      "#hp",
      "a=1;#hp=3",
      "f(){}#hp",
      "a = 'x'\n #hp\n b",
      "/* c */ #hp;",
      "// c\n#hp",
      "static #n=0;#hp",
    ];
    for (const members of layouts) expect(verdictOn(members), members).to.contain("#hp");
  });

  it("takes no color, pattern or nested template for one", () => {
    const bodies = ["`a ${x ? `#fff` : `#000`}`", "/#tag/.test(x)", `x.replace(/'/g, "") + '#abc'`];
    for (const body of bodies) expect(verdictOn(`f(x) { return ${body}; }`), body).to.equal(undefined);
  });
});
