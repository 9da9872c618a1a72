// BMFont's encodings, each read into the same records.

import { SprocketError } from "../../common/errors.js";
import { Bytes } from "../../resources/data/bytes.js";
import { checkDocumentSize, parseJson } from "../../resources/data/json.js";
import { invalidFile } from "../../resources/load-error.js";

/** One line of the text form: `char id=65 x=2 …`. */
export interface FontRecord {
  tag: string;
  fields: Record<string, string | number | undefined>;
}

export function readFontRecords(data: Uint8Array): FontRecord[] {
  const file = new Bytes(data);
  if (file.has("BMF")) return fromBinary(file);
  // Not strictly: a face's name may be in any code page, and is not used.
  const text = new TextDecoder().decode(data).trim();
  checkDocumentSize(text);
  if (text.startsWith("{")) return fromJson(parseJson(text) as Record<string, unknown>);
  return text.startsWith("<") ? fromXml(text) : fromText(text);
}

/** A tag at the start of a line or an element, a field with its value, or any other word. */
const TOKEN = /(?:^[ \t]*|<)(\w+)(?=[ \t\r\n]+\w+ ?=)|(\w+)(?:=(?:"(""?(?=\s)|[^"\r\n]*)"|'([^'\r\n]*)'|([^\s>]*)))?/gm;

function tokenize(text: string): FontRecord[] {
  const records: FontRecord[] = [];
  for (const [, tag, key, doubleQuoted, singleQuoted, bare] of text.matchAll(TOKEN)) {
    const value = doubleQuoted ?? singleQuoted ?? bare;
    if (tag) records.push({ tag, fields: {} });
    else if (value !== undefined && records.length > 0) records.at(-1)!.fields[key] = value;
  }
  return records;
}

function fromText(text: string): FontRecord[] {
  const records = tokenize(text);
  // Generators miscount, so a count is held against the file only where the file ends.
  const last = records.at(-1)?.tag.replace(/s$/, "");
  const promised = Number(records.find(({ tag }) => tag === `${last}s`)?.fields.count);
  const found = records.filter(({ tag }) => tag === last).length;
  if (found < promised) throw invalidFile(`It is cut off after ${found} of its ${promised} ${last}s.`);
  return records;
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** Not with an XML parser: generators write `letter="<"` and `letter="&"`, which one must refuse. */
function fromXml(text: string): FontRecord[] {
  if (!/<font[\s>]/.test(text)) return [];
  if (!/<\/font\s*>/.test(text)) throw invalidFile("It is cut off before </font>.");
  const records = tokenize(text.replace(/<!--[^]*?(-->|$)/g, ""));
  for (const { fields } of records) {
    fields.file &&= String(fields.file).replace(/&(#x?)?(\w+);/g, (entity, numeric, name) =>
      numeric ? String.fromCharCode(parseInt(name, numeric === "#" ? 10 : 16)) : (ENTITIES[name] ?? entity),
    );
  }
  return records;
}

/** As msdf-bmfont-xml writes it. */
function fromJson({ info, common, distanceField, pages, chars, kernings }: Record<string, unknown>): FontRecord[] {
  const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);
  const toText = (fields: unknown): FontRecord["fields"] =>
    Object.fromEntries(
      Object.entries(fields ?? {}).map(([key, value]) => [
        key,
        typeof value === "string" ? value : JSON.stringify(value),
      ]),
    );
  const page = list(pages).map((file, id) => ({ id, file }));
  return Object.entries({ info, common, distanceField, page, char: chars, kerning: kernings }).flatMap(([tag, value]) =>
    list(value).map((fields) => ({ tag, fields: toText(fields) })),
  );
}

/** The records of each kind of block: their size, and each field's offset and size. A negative size is signed. */
const BLOCKS: Record<number, { tag: string; size?: number; fields: Record<string, [number, number]> }> = {
  1: { tag: "info", fields: { size: [0, -2] } },
  2: { tag: "common", fields: { lineHeight: [0, 2], base: [2, 2] } },
  4: {
    tag: "char",
    size: 20,
    // prettier-ignore
    fields: {
      id: [0, -4], x: [4, 2], y: [6, 2], width: [8, 2], height: [10, 2],
      xoffset: [12, -2], yoffset: [14, -2], xadvance: [16, -2], page: [18, 1], chnl: [19, 1],
    },
  },
  5: { tag: "kerning", size: 10, fields: { first: [0, 4], second: [4, 4], amount: [8, -2] } },
};
const PAGES_BLOCK = 3;
const BINARY_VERSION = 3;

function fromBinary(file: Bytes): FontRecord[] {
  if (file.little(3, 1) !== BINARY_VERSION) {
    throw new SprocketError("UNSUPPORTED_FORMAT", `It is version ${file.data[3]} of BMFont's binary form, not 3.`);
  }
  const records: FontRecord[] = [];
  for (let start = 4; start < file.length;) {
    const type = file.data[start];
    const block = new Bytes(file.slice(start + 5, file.little(start + 1, 4)));
    start += 5 + block.length;
    if (type === PAGES_BLOCK) {
      const names = new TextDecoder().decode(block.data).split("\0").filter(Boolean);
      names.forEach((name, id) => records.push({ tag: "page", fields: { id, file: name } }));
    } else if (BLOCKS[type]) {
      const { tag, size = block.length, fields } = BLOCKS[type];
      for (let record = 0; record < block.length; record += size) {
        const values = Object.entries(fields).map(([key, [offset, bytes]]) => {
          const value = block.little(record + offset, Math.abs(bytes));
          const unusedBits = 32 + bytes * 8;
          return [key, bytes < 0 ? (value << unusedBits) >> unusedBits : value];
        });
        records.push({ tag, fields: Object.fromEntries(values) });
      }
    }
  }
  return records;
}
