import { expect } from "chai";
import { buildPackage } from "../../tools/build/package.js";
import { measureProgram, readmeGame } from "../../tools/size/measure.js";

const filesOf = async (source) => [...(await measureProgram(source)).files.keys()];

describe("a bundle", function () {
  this.timeout(180_000);
  before(buildPackage);

  it("of one function holds little else", async () => {
    const { bytes } = await measureProgram(`import { sin } from "sprocket2d"; console.log(sin(1));`);
    expect(bytes).to.be.within(100, 1000);
  });

  it("of a world alone holds no game loop, input, audio or config", async () => {
    const files = await filesOf(`import { createWorld } from "sprocket2d"; await createWorld();`);
    expect(files).to.include("core/generated/physics.binary.js");
    expect(files.filter((file) => /^(game|input|audio|ui)\/|valibot/.test(file))).to.deep.equal([]);
  });

  it("of a sound holds no library", async () => {
    const files = await filesOf(`import { sound } from "sprocket2d"; console.log(sound("theme.ogg"));`);
    expect(files).to.include("audio/formats/ogg.js");
    expect(files.filter((file) => /^vendor\/(?!fastest-levenshtein)/.test(file))).to.deep.equal([]);
  });

  it("of the README's game holds no optional part", async () => {
    const files = await filesOf(readmeGame());
    expect(files).to.include("core/generated/sprites.binary.js");
    expect(
      files.filter((file) =>
        /^(levels|inspector|ui\/tree|world\/(particles|kernels))\/|(particles|tiles|character)\.binary|xml|fzstd|fflate/.test(
          file,
        ),
      ),
    ).to.deep.equal([]);
  });
});
