import { Parser } from "saxen";
import { invalidFile } from "../load-error.js";
import { checkDocumentSize, checkNesting, checkPartCount } from "./json.js";

export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlElement[];
  /** Its own, without its children's. */
  text: string;
}

/** Sees each element before it is kept. Returning true drops it, for a format that has them by the million. */
export type XmlFilter = (element: XmlElement, parent: XmlElement) => boolean;

/** The library would cut a reference to a character past U+FFFF, such as an emoji, down to 16 bits. */
function withAstrals(text: string): string {
  return text.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits: string) => {
    const code = Number(`0${digits}`);
    return code > 0xffff && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

/** The root element of an XML document, within the limits on size and nesting. No entity is ever fetched. */
export function parseXml(text: string, takes?: XmlFilter): XmlElement {
  checkDocumentSize(text);
  const document: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [document];
  let count = 0;
  const parser = new Parser();
  parser.on("openTag", (name, readAttributes, decode) => {
    const attributes = readAttributes();
    for (const key in attributes) attributes[key] = decode(withAstrals(attributes[key]));
    const [element, parent] = [{ name, attributes, children: [], text: "" }, open.at(-1)!];
    checkNesting(open.push(element) - 1);
    if (takes?.(element, parent)) return;
    // An element takes about four times the room of a JSON object.
    checkPartCount(4 * ++count);
    parent.children.push(element);
  });
  parser.on("closeTag", () => void open.pop());
  parser.on("text", (more, decode) => void (open.at(-1)!.text += decode(withAstrals(more))));
  parser.on("cdata", (more) => void (open.at(-1)!.text += more));
  for (const event of ["error", "warn"] as const) {
    parser.on(event, ({ message }, place) => {
      throw invalidFile(`It is cut off, or is not XML: ${message} (line ${place().line + 1}).`);
    });
  }
  // XML has one kind of line end.
  parser.parse(text.replace(/\r\n?/g, "\n"));
  if (document.children.length !== 1) throw invalidFile("It is cut off, or is not XML: it must have one root element.");
  return document.children[0];
}
