import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect } from "chai";
import { joinStreams } from "../../../host/core/wasm-streams.js";
import { splitStreams } from "../../../tools/wasm/embed.js";
import { GENERATED, moduleNames } from "../../../tools/wasm/modules.js";

const read = (name) => readFileSync(`${GENERATED}/${name}.wasm`);

function comesBack(bytes) {
  const { streams, starts } = splitStreams(bytes);
  return bytes.equals(joinStreams(streams, starts));
}

describe("a wasm module that is split into streams", () => {
  it("is joined again byte for byte", () => {
    expect(moduleNames().filter((name) => !comesBack(read(name)))).to.deep.equal([]);
  });

  it("comes back whole wherever an instruction is cut off", () => {
    const code = read("physics").subarray(20_000);
    for (let length = 0; length < 400; length++)
      expect(comesBack(code.subarray(0, length)), `${length}`).to.equal(true);
  });

  it("gzips at least a tenth smaller", () => {
    const bytes = read("physics");
    expect(gzipSync(splitStreams(bytes).streams).length).to.be.below(0.9 * gzipSync(bytes).length);
  });
});
