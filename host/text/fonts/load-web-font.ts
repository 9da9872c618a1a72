import { SprocketError } from "../../common/errors.js";
import { checkOptionNames } from "../../common/option-names.js";
import { describeUrl } from "../../platform/files.js";
import { registerFont } from "../../platform/web-fonts.js";
import { type Asset, defineAsset } from "../../resources/asset.js";
import { Bytes } from "../../resources/data/bytes.js";
import { MAX_DECOMPRESSED_SIZE } from "../../resources/limits.js";
import { invalidFile } from "../../resources/load-error.js";
import { WebFont } from "./font.js";

/** How a font file is registered with the browser. */
export interface WebFontOptions {
  /** By default, the file's name without its extension. Give a bold file the family of its regular one. */
  family?: string;
  /** As in CSS: `"bold"`, `"300"`, or `"100 900"` for a variable font. */
  weight?: string;
  /** Whether the file is the family's upright or italic face. */
  style?: "normal" | "italic";
}

/** Describes a WOFF2, WOFF, TrueType or OpenType file. */
export function webFont(url: string | URL, options: WebFontOptions = {}): Asset<WebFont> {
  checkOptionNames(options, ["family", "weight", "style"], "webFont()");
  const { family, weight = "normal", style = "normal" } = options;
  return defineAsset<WebFont>({
    kind: "webFont",
    url,
    variant: [family, weight, style],
    async load(loader) {
      const bytes = await loader.bytes();
      checkFontFile(new Bytes(bytes));
      const name = describeUrl(loader.url);
      const font = new WebFont(name, family ?? familyOf(name));
      const unregister = await registerFont(font.family, bytes, { weight, style }).catch((cause: unknown) => {
        throw invalidFile("The browser cannot decode it as a font.", cause);
      });
      if (loader.signal.aborted) unregister();
      loader.signal.addEventListener("abort", unregister);
      return font;
    },
  });
}

/** One plain word, which needs no quotes in CSS. */
function familyOf(path: string): string {
  const stem = path
    .split("?")[0]
    .split("/")
    .at(-1)!
    .replace(/\.\w+$/, "");
  return stem.replace(/[^\p{L}\d]+/gu, "-").replace(/^[\d-]/, "_$&");
}

/** So that Node refuses what a browser would. */
function checkFontFile(file: Bytes): void {
  if (file.has("wOFF") || file.has("wOF2")) {
    file.require(file.big(8, 4));
    if (file.big(16, 4) > MAX_DECOMPRESSED_SIZE)
      throw new SprocketError("LIMIT_EXCEEDED", "It is over 1 GiB once unpacked.");
  } else if (file.has("\0\x01\0\0") || file.has("OTTO") || file.has("true")) {
    // Each table's entry is a tag, a checksum, an offset and a length.
    for (let table = 0; table < file.big(4, 2); table++)
      file.require(file.big(20 + table * 16, 4) + file.big(24 + table * 16, 4));
  } else throw invalidFile("It is not a WOFF2, WOFF, TrueType or OpenType font.");
}
