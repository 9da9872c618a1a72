import { crc32, deflateSync } from "node:zlib";

/** RGBA pixels, to draw on and save as PNG. Colors are 0xRRGGBBAA. */
export class Raster {
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.data = Buffer.alloc(width * height * 4);
  }

  /** A picture from rows of letters, with spaces between the rows. A letter that `colors` lacks is clear. */
  static fromText(text, colors) {
    const rows = text.trim().split(/\s+/);
    return new Raster(rows[0].length, rows.length).paint((x, y) => colors[rows[y][x]]);
  }

  get(x, y) {
    return this.data.readUInt32BE((y * this.width + x) * 4);
  }

  /** Sets each pixel for which `colorAt(x, y)` gives a color. */
  paint(colorAt) {
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        const color = colorAt(x, y);
        if (color) this.data.writeUInt32BE(color >>> 0, (y * this.width + x) * 4);
      }
    }
    return this;
  }

  rect(left, top, width, height, color) {
    return this.paint((x, y) => x >= left && x < left + width && y >= top && y < top + height && color);
  }

  ellipse(centerX, centerY, radiusX, radiusY, color) {
    return this.paint((x, y) => Math.hypot((x + 0.5 - centerX) / radiusX, (y + 0.5 - centerY) / radiusY) <= 1 && color);
  }

  /** Surrounds what has been drawn with a line one pixel wide. */
  outline(color) {
    const drawn = this.crop({ x: 0, y: 0, w: this.width, h: this.height });
    const has = (x, y) => drawn.contains(x, y) && drawn.get(x, y) !== 0;
    return this.paint(
      (x, y) => !has(x, y) && (has(x - 1, y) || has(x + 1, y) || has(x, y - 1) || has(x, y + 1)) && color,
    );
  }

  stamp(other, left, top) {
    return this.paint((x, y) => other.contains(x - left, y - top) && other.get(x - left, y - top));
  }

  contains(x, y) {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  crop({ x, y, w, h }) {
    return new Raster(w, h).stamp(this, -x, -y);
  }

  /** A copy, a quarter turn clockwise. */
  turned() {
    return new Raster(this.height, this.width).paint((x, y) => this.get(y, this.height - 1 - x));
  }

  /** A copy, left to right. */
  mirrored() {
    return new Raster(this.width, this.height).paint((x, y) => this.get(this.width - 1 - x, y));
  }

  /** The smallest rectangle that holds all that has been drawn. */
  bounds() {
    const [xs, ys] = [[], []];
    this.paint((x, y) => void (this.get(x, y) && xs.push(x) && ys.push(y)));
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, w: Math.max(...xs) - x + 1, h: Math.max(...ys) - y + 1 };
  }

  toPng() {
    const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0];
    const stride = this.width * 4;
    // Each row starts with its filter: none.
    const rows = Array.from({ length: this.height }, (_, y) => [
      Buffer.of(0),
      this.data.subarray(y * stride, (y + 1) * stride),
    ]);
    return Buffer.concat([
      Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
      chunk("IHDR", Buffer.concat([word(this.width), word(this.height), Buffer.from(EIGHT_BIT_RGBA)])),
      chunk("IDAT", deflateSync(Buffer.concat(rows.flat()), { level: 9 })),
      chunk("IEND", Buffer.alloc(0)),
    ]);
  }
}

function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(tag, data) {
  const body = Buffer.concat([Buffer.from(tag), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}
