// What a map is made of, whichever editor or code it came from. Lengths are pixels, angles radians, times seconds.

import type { Rect, Vec2 } from "../../common/geometry.js";
import type { AnimationClip } from "../../resources/images/animation-clip.js";
import type { Image } from "../../resources/images/image.js";
import type { TextStyle } from "../../text/style.js";
import type { BlendMode } from "../../world/sprites/batch.js";
import type { SpriteOptions } from "../../world/sprites/sprite-options.js";
import type { CellChunks } from "./cells.js";
import type { MapGrid } from "./grid.js";

/**
 * Custom properties by name. A color is a CSS hex string, a file an absolute URL, a reference to an object that
 * object's id, a class a nested `MapProperties`, and a list an array. LDtk's points are `{ x, y }` in the map, and its
 * tiles are images.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type MapProperties = Readonly<Record<string, any>>;

/** What anything in a map can carry for the game to read. */
export interface MapItem {
  /** Its class in the editor, or "" if it has none. */
  readonly className: string;
  /** Its custom properties, by name. */
  readonly properties: MapProperties;
}

/** Tiles that belong together. */
export interface Tileset extends MapItem {
  /** As in the editor. */
  readonly name: string;
  /** By id. A collection of images may have gaps in its ids. */
  readonly tiles: ReadonlyMap<number, Tile>;
}

/** One picture of a tileset, with what it means. */
export interface Tile extends MapItem {
  /** Within its tileset. */
  readonly id: number;
  /** Its place in the map's `tiles`. */
  readonly index: number;
  /** A tile that only carries a meaning has none. */
  readonly image: Image | undefined;
  /** Its own width, which its `shapes` are measured against. */
  readonly width: number;
  /** Its own height, which its `shapes` are measured against. */
  readonly height: number;
  /** @internal The top left corner of its picture, from the bottom left corner of a cell, and how much the picture is scaled. */
  readonly placement: Readonly<Vec2 & { scaleX: number; scaleY: number; alpha?: number }>;
  /** @internal The tiles that it shows in turn, by `index`. Empty unless it is animated. */
  readonly frames: readonly { readonly index: number; readonly duration: number }[];
  /** If it is animated: the clip, for a sprite. */
  readonly animation: AnimationClip | undefined;
  /** Its collision shapes, from its top left corner. */
  readonly shapes: readonly MapObject[];
}

/** A shape, a point, a text or a tile that stands freely in a map. */
export interface MapObject extends MapItem {
  /** Unique in the file that it is from. A property that refers to an object holds this. */
  readonly id: number;
  /** As in the editor. For an LDtk entity, its iid. */
  readonly name: string;
  /** What kind of object it is. */
  readonly shape: "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text" | "tile";
  /** Its center, as for a body or a sprite; for a polygon or a polyline, the origin of its points. */
  readonly x: number;
  /** Its place, downwards. See `x`. */
  readonly y: number;
  /** Its size across, before it is turned. */
  readonly width: number;
  /** Its size down, before it is turned. */
  readonly height: number;
  /** About `x, y`. */
  readonly angle: number;
  /** Its outline, from `x, y` and before `angle`. Curves are approximated, and an isometric map's are projected. */
  readonly points: readonly Vec2[];
  /** Whether it is drawn. */
  readonly visible: boolean;
  /** Its opacity, from 0 to 1. */
  readonly alpha: number;
  /** If its `shape` is "tile". */
  readonly tile?: Tile;
  /** Whether its tile is mirrored from left to right. */
  readonly flipX: boolean;
  /** Whether its tile is mirrored from top to bottom. */
  readonly flipY: boolean;
  /** If its `shape` is "text". */
  readonly text?: string;
  /** Its `align` and `baseline` are within the object's box. */
  readonly style?: Readonly<TextStyle>;
  /** @internal How it is drawn, from its center, if that is not its tile stretched over it. */
  readonly pictures?: readonly MapPicture[];
}

/** @internal */
export type MapPicture = Readonly<
  Vec2 & Pick<SpriteOptions, "image" | "width" | "height" | "source" | "tile" | "tint">
>;

/** One map of a Tiled world, or one level of an LDtk project. Its box is where it lies in the whole map. */
export interface MapSection extends MapItem, Readonly<Rect> {
  /** Its identifier in LDtk, or its file's name with no extension. */
  readonly name: string;
  /** The floor that it is on: 0 unless LDtk says otherwise. */
  readonly depth: number;
  /** A CSS hex string. */
  readonly background: string | undefined;
  /** The sections next to it, each with its direction. */
  readonly neighbors: readonly MapNeighbor[];
  /** From back to front. */
  readonly layers: readonly MapLayer[];
  /** The objects of all its layers. */
  readonly objects: readonly MapObject[];
}

/** A section that touches another. */
export interface MapNeighbor {
  /** The section that lies there. */
  readonly section: MapSection;
  /** North is up. "above" and "below" are at other depths. */
  readonly direction: "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw" | "above" | "below" | "overlap";
}

/** A folder of layers. */
export interface MapGroup extends MapItem {
  /** As in the editor. */
  readonly name: string;
  /** The group that it is in. */
  readonly group: MapGroup | undefined;
}

/** A layer and the groups that it is in, from the inside out. */
export const lineageOf = (layer: MapGroup | undefined): MapGroup[] => (layer ? [layer, ...lineageOf(layer.group)] : []);

/** What all layers have. The groups that a layer is in are already worked into its place and its look. */
export interface MapLayerBase extends MapGroup {
  /** Its offset from the map's origin. */
  readonly x: number;
  /** Its offset from the map's origin, downwards. */
  readonly y: number;
  /** Whether it is drawn. A hidden layer still collides. */
  readonly visible: boolean;
  /** Its opacity, from 0 to 1. */
  readonly alpha: number;
  /** 0xRRGGBB. */
  readonly tint: number;
  /** How it is mixed with what is under it. */
  readonly blend: BlendMode;
  /** How fast it scrolls: 1 is with the world, and 0 is not at all. */
  readonly parallax: Readonly<Vec2>;
  /** In a world, the section that it belongs to. */
  readonly section?: MapSection;
  /** @internal In place of the map's. */
  readonly parallaxOrigin?: Readonly<Vec2>;
  /** @internal About its `parallaxOrigin`. */
  readonly scale?: number;
}

/** A grid of tiles. Read and change them through the {@link Level}. */
export interface TileLayer extends MapLayerBase {
  /** Tells it from the other kinds of layer. */
  readonly kind: "tiles";
  /** The map's, but in a world each layer has its own. */
  readonly grid: MapGrid;
  /** @internal The cells that it has, unless it has no end. In a world, all sections count from the world's origin. */
  readonly area: Readonly<Rect> | undefined;
  /** @internal From back to front. Only LDtk lays tiles on each other, and so has more than one. */
  readonly planes: readonly CellChunks[];
  /** @internal The first plane is an IntGrid's values, and the others only picture them. */
  readonly hasValues?: boolean;
  /** @internal What an id means in an edit, in place of the map's first tileset. */
  readonly tileset?: Tileset;
}

/** Objects, in drawing order. */
export interface ObjectLayer extends MapLayerBase {
  /** Tells it from the other kinds of layer. */
  readonly kind: "objects";
  /** The objects on it. */
  readonly objects: readonly MapObject[];
}

/** One picture, with its top left corner at the layer's `x, y`. */
export interface ImageLayer extends MapLayerBase {
  /** Tells it from the other kinds of layer. */
  readonly kind: "image";
  /** Its picture, if it has one. */
  readonly image: Image | undefined;
  /** Whether the picture repeats across. */
  readonly repeatX: boolean;
  /** Whether the picture repeats up and down. */
  readonly repeatY: boolean;
  /** @internal How it is drawn, if that is not its image as it is. */
  readonly pictures?: readonly MapPicture[];
}

/** Any layer; `kind` tells which. */
export type MapLayer = TileLayer | ObjectLayer | ImageLayer;
