// Each is far above real use. The size of a file is limited where it is read, in platform/files.ts.

/** The most bytes that one piece of compressed data may become: 16,384 by 16,384 pixels, or 46 minutes of stereo. */
export const MAX_DECOMPRESSED_SIZE = 2 ** 30;

/** The most characters of JSON or XML. Parsed, they take many times the room. */
export const MAX_DOCUMENT_SIZE = 2 ** 26;

/** The most objects and arrays in JSON. XML may have a quarter as many elements, besides a map's cells. */
export const MAX_PARTS = 2 ** 22;

/** How deep JSON values, XML elements, and files that refer to files may nest. */
export const MAX_NESTING = 128;

/** The most frames in an atlas or a sheet, and glyphs in a font. */
export const MAX_FRAMES = 2 ** 18;
