// Decoding of image files, which only a browser can do.

export interface DecodeOptions {
  premultiplied: boolean;
  /** For an SVG, which has no pixels until it is given a size. */
  vectorSize?: { width: number; height: number };
}

export type DecodedImage = ImageBitmap | HTMLImageElement;

/** The pixels of an image file, or null where there is no decoder. */
export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  options: DecodeOptions,
): Promise<DecodedImage | null> {
  if (!globalThis.createImageBitmap) return null;
  const { premultiplied, vectorSize } = options;
  // WebKit's bitmaps ignore both options below, and its elements are exact. A page's policy may forbid those.
  const isWebKit = navigator.vendor?.startsWith("Apple");
  const element = isWebKit && !vectorSize && (await decodeElement(new Blob([bytes])).catch(() => undefined));
  if (element) return element;
  return createImageBitmap(vectorSize ? await drawVector(bytes, vectorSize) : new Blob([bytes]), {
    premultiplyAlpha: premultiplied ? "premultiply" : "none",
    // Artists pick colors by value, so a stray profile or gamma chunk must not shift them.
    colorSpaceConversion: "none",
  });
}

async function decodeElement(file: Blob): Promise<HTMLImageElement> {
  const element = document.createElement("img");
  element.src = URL.createObjectURL(file);
  await element.decode().finally(() => URL.revokeObjectURL(element.src));
  return element;
}

/** Browsers read SVG only through an image element. */
async function drawVector(
  bytes: BlobPart,
  { width, height }: { width: number; height: number },
): Promise<OffscreenCanvas> {
  const element = await decodeElement(new Blob([bytes], { type: "image/svg+xml" }));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")!.drawImage(element, 0, 0, width, height);
  return canvas;
}

/** A picture of gray on solid black, as white on transparent. Any other picture comes back as it is. */
export async function blackToTransparent(bitmap: DecodedImage): Promise<DecodedImage> {
  // Some browsers add a little noise to what is read back.
  const NOISE = 2;
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height);
  const { data } = pixels;
  for (let red = 0; red < data.length; red += 4) {
    const tinge = Math.max(Math.abs(data[red] - data[red + 1]), Math.abs(data[red] - data[red + 2]));
    if (tinge > NOISE || data[red + 3] < 255 - NOISE) return bitmap;
    data[red + 3] = data[red];
    data[red] = data[red + 1] = data[red + 2] = 255;
  }
  if ("close" in bitmap) bitmap.close();
  return createImageBitmap(pixels, { premultiplyAlpha: "premultiply" });
}
