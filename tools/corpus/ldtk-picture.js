/* global sprocket */

/**
 * Runs in a page. Draws an LDtk project's first world with the engine, and again with Canvas 2D straight from its JSON,
 * and counts the pixels that differ. Entities are left out of both. Where a background picture is scaled, a pixel
 * that falls between two of it may show either, so those levels are counted apart.
 */
export async function compareLdtk(url) {
  const TOLERANCE = 3;
  const VOID = "#fe01fd";
  const near = (path) => new URL(path, new URL(url, location.href));
  const fetchJson = async (address) => (await fetch(address)).json();
  const pictureAt = async (path) =>
    createImageBitmap(await (await fetch(near(path))).blob(), { colorSpaceConversion: "none" });

  const project = await fetchJson(url);
  const { worldLayout, levels: listed } = project.worlds[0] ?? project;
  const levels = await Promise.all(
    listed.map((level) => (level.layerInstances ? level : fetchJson(near(level.externalRelPath)))),
  );
  let along = 0;
  for (const level of levels) {
    if (worldLayout === "LinearHorizontal") [level.worldX, level.worldY, along] = [along, 0, along + level.pxWid];
    if (worldLayout === "LinearVertical") [level.worldX, level.worldY, along] = [0, along, along + level.pxHei];
  }
  const [left, top] = [
    Math.min(...levels.map(({ worldX }) => worldX)),
    Math.min(...levels.map(({ worldY }) => worldY)),
  ];
  const width = Math.max(...levels.map(({ worldX, pxWid }) => worldX + pxWid)) - left;
  const height = Math.max(...levels.map(({ worldY, pxHei }) => worldY + pxHei)) - top;

  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const fill = (color, ...box) => {
    context.fillStyle = color;
    context.fillRect(...box);
  };
  const enter = (level) => context.setTransform(1, 0, 0, 1, level.worldX - left, level.worldY - top);
  context.imageSmoothingEnabled = false;
  fill(VOID, 0, 0, width, height);
  const scaled = [];
  for (const level of levels) {
    enter(level);
    fill(level.__bgColor, 0, 0, level.pxWid, level.pxHei);
    if (!level.bgRelPath) continue;
    const { cropRect, topLeftPx, scale } = level.__bgPos;
    context.drawImage(
      await pictureAt(level.bgRelPath),
      ...cropRect,
      ...topLeftPx,
      cropRect[2] * scale[0],
      cropRect[3] * scale[1],
    );
    if (scale.some((factor) => factor !== 1)) scaled.push(level);
  }

  async function drawLayer(layer) {
    const definition = project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
    const tileset = project.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    const size = layer.__gridSize;
    context.translate(layer.__pxTotalOffsetX, layer.__pxTotalOffsetY);
    context.globalAlpha = layer.__opacity;
    (tileset ? [] : layer.intGridCsv).forEach((value, at) => {
      const color = definition.intGridValues.find((each) => each.value === value)?.color;
      if (color) fill(color, (at % layer.__cWid) * size, Math.floor(at / layer.__cWid) * size, size, size);
    });
    if (!tileset?.relPath) return;
    const [sheet, side] = [await pictureAt(tileset.relPath), tileset.tileGridSize];
    for (const { px, src, f, a } of [...layer.gridTiles, ...layer.autoLayerTiles]) {
      context.save();
      context.globalAlpha *= a;
      context.translate(px[0] + side / 2, px[1] + side / 2);
      context.scale(f & 1 ? -1 : 1, f & 2 ? -1 : 1);
      context.drawImage(sheet, ...src, side, side, -side / 2, -side / 2, side, side);
      context.restore();
    }
  }
  for (let back = Math.max(...levels.map(({ layerInstances }) => layerInstances.length)); back-- > 0;) {
    for (const level of levels) {
      enter(level);
      if (level.layerInstances[back]?.visible) await drawLayer(level.layerInstances[back]);
    }
  }
  const expected = context.getImageData(0, 0, width, height).data;

  const canvas = document.body.appendChild(document.createElement("canvas"));
  canvas.style.cssText = `position: fixed; width: ${width}px; height: ${height}px; max-width: none; max-height: none`;
  const scene = sprocket.defineScene({
    assets: { map: sprocket.tilemap(url) },
    setup({ world, assets: { map }, camera }) {
      const level = world.addTilemap({ map });
      for (const layer of map.layers) if (layer.kind === "objects") level.layer(layer).visible = false;
      camera.teleport(left + width / 2, top + height / 2);
    },
  });
  const config = { window: { width, height }, graphics: { background: VOID, pixel_art: true } };
  const game = await sprocket.createGame({ canvas, config, scene, logLevel: "error" });
  game.draw();
  context.reset();
  context.drawImage(canvas, 0, 0);
  const actual = context.getImageData(0, 0, width, height).data;
  game.destroy();
  canvas.remove();

  const isAlike = (at) =>
    [0, 1, 2].every((part) => Math.abs(expected[4 * at + part] - actual[4 * at + part]) <= TOLERANCE);
  const scaledPixels = scaled.reduce((sum, { pxWid, pxHei }) => sum + pxWid * pxHei, 0);
  const counts = { pixels: width * height, wrong: 0, resampled: 0, scaledPixels };
  for (let at = 0; at < counts.pixels; at++) {
    if (isAlike(at)) continue;
    const [x, y] = [left + (at % width), top + Math.floor(at / width)];
    const isOver = ({ worldX, worldY, pxWid, pxHei }) =>
      x >= worldX && x < worldX + pxWid && y >= worldY && y < worldY + pxHei;
    counts[scaled.some(isOver) ? "resampled" : "wrong"]++;
  }
  return counts;
}
