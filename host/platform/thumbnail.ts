/** The longer side, in pixels. */
const SIZE = 320;

/** A small picture of a canvas, as a `data:` URL. Call it straight after drawing, before the browser clears the canvas. */
export function thumbnailOf(source: HTMLCanvasElement): string | undefined {
  const scale = Math.min(SIZE / Math.max(source.width, source.height), 1);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(scale * source.width);
  canvas.height = Math.round(scale * source.height);
  const context = canvas.getContext("2d");
  if (!context || canvas.width * canvas.height === 0) return undefined;
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/jpeg", 0.8);
}
