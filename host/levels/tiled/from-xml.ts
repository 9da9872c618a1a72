// Puts TMX, TSX and TX into the shape of Tiled's JSON, so that one reader serves both.

import { parseXml, type XmlElement } from "../../resources/data/xml.js";

type Json = Record<string, unknown>;
/** A `<data>` or a `<chunk>`, which keeps its `<tile>` elements as numbers. */
type Holder = XmlElement & { gids?: (number | string)[] };

/** The attributes that are text. Any other is a number if it reads as one, and is left for the schema to refuse if not. */
const TEXT =
  /^(name|type|class|source|template|value|propertytype|fontfamily|trans|\w*color|\w*version|encoding|compression)$/;
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

const elementsOf = (parent: XmlElement | undefined, name?: string): XmlElement[] =>
  (parent?.children ?? []).filter((child) => (name ?? child.name) === child.name);

const childOf = (parent: XmlElement, name: string): XmlElement | undefined => elementsOf(parent, name)[0];

const numberOr = (text: string): number | string => (text.trim() && !Number.isNaN(Number(text)) ? Number(text) : text);

function attributesOf(element: XmlElement): Json {
  const entries = Object.entries(element.attributes);
  return Object.fromEntries(entries.map(([name, text]) => [name, TEXT.test(name) ? text : numberOr(text)]));
}

/** `{ [name]: read(child) }` if there is such a child. */
function part(parent: XmlElement, name: string, read: (child: XmlElement) => unknown = attributesOf): Json {
  const child = childOf(parent, name);
  return child ? { [name]: read(child) } : {};
}

function readProperty(element: XmlElement): Json {
  const { type = "string" } = element.attributes;
  // A text of several lines is the element's content. A number or a flag with no value is 0.
  const { value = /^(int|float|object|bool)$/.test(type) ? element.text.trim() || "0" : element.text } =
    element.attributes;
  const property = { name: "", ...attributesOf(element) };
  if (type === "class") return { ...property, members: propertiesOf(element) };
  if (type === "list") return { ...property, value: elementsOf(element, "item").map(readProperty) };
  if (type === "bool") return { ...property, value: /^(true|false|[01])$/.test(value) ? /true|1/.test(value) : value };
  return { ...property, value: /^(int|float|object)$/.test(type) ? numberOr(value) : value };
}

const propertiesOf = (element: XmlElement): Json[] =>
  elementsOf(childOf(element, "properties"), "property").map(readProperty);

/** The attributes, the properties and the image. */
function readCommon(element: XmlElement): Json {
  const image = childOf(element, "image");
  const { source, trans } = image?.attributes ?? {};
  const picture = image && { image: source, transparentcolor: trans, embeddedimage: Boolean(childOf(image, "data")) };
  return { ...attributesOf(element), properties: propertiesOf(element), ...picture };
}

function readPoints({ attributes: { points = "" } }: XmlElement): Json[] {
  return (points.match(/\S+/g) ?? []).map((pair) => pair.split(",").map(numberOr)).map(([x, y]) => ({ x, y }));
}

function readObject(element: XmlElement): Json {
  return {
    ...readCommon(element),
    ...part(element, "ellipse", () => true),
    ...part(element, "capsule", () => true),
    ...part(element, "point", () => true),
    ...part(element, "polygon", readPoints),
    ...part(element, "polyline", readPoints),
    ...part(element, "text", (text) => ({ ...attributesOf(text), text: text.text })),
  };
}

function readData(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const cellsOf = (holder: Holder): unknown => (encoding ? holder.text : (holder.gids ?? []));
  const chunks = elementsOf(data, "chunk").map((chunk) => ({ ...attributesOf(chunk), data: cellsOf(chunk) }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(data) }) };
}

function readLayer(element: XmlElement): Json {
  const data = childOf(element, "data");
  return {
    ...readCommon(element),
    ...(data && readData(data)),
    type: LAYER_TYPES.get(element.name),
    objects: elementsOf(element, "object").map(readObject),
    layers: layersOf(element),
  };
}

const layersOf = (parent: XmlElement): Json[] =>
  elementsOf(parent).flatMap((child) => (LAYER_TYPES.has(child.name) ? [readLayer(child)] : []));

function readTileset(element: XmlElement): Json {
  const tiles = elementsOf(element, "tile").map((tile) => ({
    ...readCommon(tile),
    ...part(tile, "objectgroup", readLayer),
    ...part(tile, "animation", (animation) => elementsOf(animation, "frame").map(attributesOf)),
  }));
  return { ...readCommon(element), ...part(element, "tileoffset"), ...part(element, "grid"), tiles };
}

function takeCell({ name, attributes }: XmlElement, parent: Holder): boolean {
  if (name !== "tile" || (parent.name !== "data" && parent.name !== "chunk")) return false;
  // Or the indentation between them would pile up.
  parent.text = "";
  (parent.gids ??= []).push(numberOr(attributes.gid ?? "0"));
  return true;
}

/** A map, a tileset or a template. */
export function fromXml(text: string): Json {
  const root = parseXml(text, takeCell);
  const type = root.name;
  if (type === "tileset") return { ...readTileset(root), type };
  if (type === "template") return { ...part(root, "object", readObject), ...part(root, "tileset"), type };
  return { ...readCommon(root), tilesets: elementsOf(root, "tileset").map(readTileset), layers: layersOf(root), type };
}
