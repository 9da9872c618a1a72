import { deflateSync, gzipSync } from "node:zlib";
import { expect } from "chai";
import { failureOf, useLevels } from "./support.js";

const TILESET = `name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png" width="64" height="32"/>`;
const tmx = (body, attributes = 'orientation="orthogonal" width="2" height="2"', tiles = "") =>
  `<map ${attributes} tilewidth="16" tileheight="16"><tileset firstgid="1" ${TILESET}${tiles}</tileset>${body}</map>`;
const tmj = (layers, more) => ({
  ...{ orientation: "orthogonal", width: 2, height: 2, tilewidth: 16, tileheight: 16, layers },
  tilesets: [{ firstgid: 1, name: "sheet", tilewidth: 16, tileheight: 16, image: "sheet.png" }],
  ...more,
});
const layer = (data, size = 2) => `<layer name="main" width="${size}" height="${size}">${data}</layer>`;
const packed = (compression, bytes) =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data>`;
const objects = (xml) => `<objectgroup name="things" draworder="index">${xml}</objectgroup>`;

const GIDS = [1, 0, 8, 0x80000003];
const BYTES = Buffer.from(new Uint32Array(GIDS).buffer);
const zstd = (...rest) => Buffer.from([0x28, 0xb5, 0x2f, 0xfd, ...rest]);

describe("a Tiled map", () => {
  const { loadFiles, newWorld, warnings } = useLevels();
  const place = async (files) => (await newWorld()).addTilemap({ map: await loadFiles(files) });

  const encodings = {
    CSV: tmx(layer(`<data encoding="csv">\r\n1,0,\r\n8,${GIDS[3]}\r\n</data>`)),
    XML: tmx(layer(`<data><tile gid="1"/><tile/><tile gid="8"/><tile gid="${GIDS[3]}"/></data>`)),
    Base64: tmx(layer(packed("", BYTES))),
    zlib: tmx(layer(packed("zlib", deflateSync(BYTES)))),
    gzip: tmx(layer(packed("gzip", gzipSync(BYTES)))),
    // One frame of one raw block.
    Zstandard: tmx(layer(packed("zstd", zstd(0x20, 16, (16 << 3) | 1, 0, 0, ...BYTES)))),
    JSON: tmj([{ type: "tilelayer", name: "main", width: 2, height: 2, data: GIDS }]),
  };
  for (const [name, text] of Object.entries(encodings)) {
    it(`gives its tiles from ${name}`, async () => {
      const level = await place({ map: text });
      expect([0, 1, 2, 3].map((at) => level.getTile("main", at & 1, at >> 1)?.id)).to.eql([0, undefined, 7, 2]);
      expect(level.getCell("main", 1, 1)).to.include({ flipX: true, flipY: false, angle: 0 });
      expect(level.map.tile(7).image.region).to.eql({ x: 48, y: 16, width: 16, height: 16 });
    });
  }

  it("may be infinite, with an external collection of images, parts of images and an animation", async () => {
    const level = await place({
      "map.tmj": tmj(
        [{ type: "tilelayer", name: "main", chunks: [{ x: -320, y: -1, width: 1, height: 1, data: [14] }] }],
        {
          infinite: true,
          tilesets: [{ firstgid: 5, source: "set.tsx" }],
        },
      ),
      "set.tsx": `<tileset name="set" tilewidth="64" tileheight="32"><tile id="0"><image source="sheet.png"/></tile>
        <tile id="9" x="8" y="4" width="10" height="20"><image source="sheet.png"/>
        <animation><frame tileid="9" duration="250"/><frame tileid="0" duration="50"/></animation></tile></tileset>`,
    });
    const tile = level.getTile("main", -320, -1);
    expect(tile.image.region).to.eql({ x: 8, y: 4, width: 10, height: 20 });
    expect(tile.animation.durations).to.eql([0.25, 0.05]);
  });

  it("works its groups into their layers", async () => {
    const look = 'offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000"';
    const level = await place({
      map: tmx(`<group name="far" ${look}><imagelayer name="sky" repeatx="1" ${look}/></group>`),
    });
    expect(level.map.layers[0]).to.deep.include({
      x: 6,
      alpha: 0.25,
      tint: 0xff4000,
      parallax: { x: 0.25, y: 1 },
      repeatX: true,
    });
    expect(level.group("far")).to.eql([level.layer("sky")]);
  });

  it("has every kind of object, each about its center", async () => {
    const size = 'x="10" y="20" width="8" height="4"';
    const kinds = ["<ellipse/>", "<capsule/>", "<text>007</text>"].map((kind) => `<object ${size}>${kind}</object>`);
    const free = ["<point/>", '<polygon points="0,0 4,0 0,4"/>', '<polyline points="0,0 4,0"/>'];
    const xml = `<object ${size} rotation="90"/><object ${size} gid="2"/>${kinds.join("")}${free.map((kind) => `<object x="1" y="2">${kind}</object>`).join("")}`;
    const map = await loadFiles({ map: tmx(objects(xml)) });
    expect(map.objects.map(({ shape, x, y }) => `${shape} ${Math.round(x)} ${Math.round(y)}`).join()).to.equal(
      "rectangle 8 24,tile 14 18,ellipse 14 22,capsule 14 22,text 14 22,point 1 2,polygon 1 2,polyline 1 2",
    );
    expect(map.objects[4].text).to.equal("007");
  });

  it("gives an object the properties of its class, its tile, its template and itself, in that order", async () => {
    const ints = (names, value) =>
      `<properties>${[...names].map((name) => `<property name="${name}" type="int" value="${value}"/>`).join("")}</properties>`;
    const members = [..."abcd"].map((name) => ({ name, type: "int", value: 1 }));
    const files = {
      map: tmx(objects(`<object id="4" template="bat.tx" x="0" y="16">${ints("d", 4)}</object>`)),
      "bat.tx": `<template><tileset firstgid="3" source="set.tsx"/><object name="bat" gid="4" width="16" height="16">${ints("cd", 3)}</object></template>`,
      "set.tsx": `<tileset ${TILESET}<tile id="1" type="Enemy">${ints("bcd", 2)}</tile></tileset>`,
      project: { propertyTypes: [{ name: "Enemy", members }] },
    };
    const map = await loadFiles(files, (folder) => ({ project: `${folder}/project` }));
    expect(map.object("bat")).to.deep.include({ id: 4, className: "Enemy", properties: { a: 1, b: 2, c: 3, d: 4 } });
  });

  it("has the same typed properties in XML and in JSON", async () => {
    const expected = { code: "007", tint: "#11223380", loot: [true, [1.5]], door: { key: 3 } };
    const xml = `<properties><property name="code" value="007"/><property name="tint" type="color" value="#80112233"/>
      <property name="loot" type="list"><item type="bool" value="true"/><item type="list"><item type="float" value="1.5"/></item></property>
      <property name="door" type="class"><properties><property name="key" type="object" value="3"/></properties></property></properties>`;
    const properties = [
      { name: "code", value: "007" },
      { name: "tint", type: "color", value: "#80112233" },
      {
        name: "loot",
        type: "list",
        value: [
          { type: "bool", value: true },
          { type: "list", value: [{ type: "float", value: 1.5 }] },
        ],
      },
      { name: "door", type: "class", value: { key: 3 } },
    ];
    for (const map of [tmx(xml), tmj([], { properties })])
      expect((await loadFiles({ map })).properties).to.eql(expected);
  });

  it("finds the cell under a point in every orientation", async () => {
    const centers = {
      'orientation="orthogonal"': [24, 24],
      'orientation="isometric"': [16, 24],
      'orientation="staggered"': [32, 16],
      'orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="8"': [20, 24],
    };
    for (const [attributes, [x, y]] of Object.entries(centers)) {
      const level = await place({ map: tmx("", `${attributes} width="2" height="2"`) });
      expect(level.cellToWorld(1, 1)).to.eql({ x, y });
      for (const [dx, dy] of [
        [7, 0],
        [-7, 0],
        [0, 7],
        [0, -7],
      ]) {
        expect(level.worldToCell({ x: x + dx, y: y + dy })).to.eql({ column: 1, row: 1 });
      }
    }
  });

  it("warns by name of what it draws differently", async () => {
    const templated = '<tile id="2"><objectgroup><object template="box.tx"/></objectgroup></tile>';
    await loadFiles({ map: tmx('<imagelayer name="fog" mode="overlay"/>', undefined, templated) });
    expect(warnings.join()).to.match(/"fog".*"overlay".*shape of tile 2.*template/);
  });

  it("reads the JSON of Tiled before 1.2, which kept properties and tiles in objects", async () => {
    const door = { id: 1, properties: { to: "cave", tint: "#80ff0000" }, propertytypes: { tint: "color" } };
    const document = tmj([{ type: "objectgroup", objects: [door] }], { version: 1, properties: { gravity: 9.5 } });
    for (const tiles of [undefined, { 1: { type: "Lava" } }]) {
      Object.assign(document.tilesets[0], { tiles, tileproperties: { 3: { collides: true } } });
      const map = await loadFiles({ map: document });
      expect([map, map.object(1), map.tile(3)].map(({ properties }) => properties)).to.eql([
        { gravity: 9.5 },
        { to: "cave", tint: "#ff000080" },
        { collides: true },
      ]);
      expect(map.tile(1).className).to.equal(tiles ? "Lava" : "");
    }
  });

  it("gives a property with no value the default of its type", async () => {
    const list = ["int", "float", "bool", "string"].map((type) => `<property name="${type}" type="${type}"/>`);
    const { properties } = await loadFiles({ map: tmx(`<properties>${list.join("")}</properties>`) });
    expect(properties).to.eql({ int: 0, float: 0, bool: false, string: "" });
  });

  it("reaches each of two layers that have one name, given the layer itself", async () => {
    const floor = (gid) => `<group>${layer(`<data encoding="csv">${gid},0,0,0</data>`)}</group>`;
    const level = await place({ map: tmx(floor(1) + floor(2)) });
    const upper = level.map.layers[1];
    level.setTile(upper, 1, 0, 5);
    const idsIn = (which) => [0, 1].map((column) => level.getTile(which, column, 0)?.id);
    expect(idsIn("main")).to.eql([0, undefined]);
    expect(idsIn(upper)).to.eql([1, 5]);
    expect([level.layer("main").depth, level.layer(upper).depth]).to.eql([0, 1]);
  });

  const refusals = {
    "an oblique map": [tmx("", 'orientation="oblique" width="1" height="1"'), "UNSUPPORTED_FORMAT", /"oblique"/],
    "an unknown compression": [tmx(layer(packed("lzma", BYTES))), "UNSUPPORTED_FORMAT", /"lzma"/],
    "a missing template": [
      tmx(objects('<object template="gone.tx"/>')),
      "LOAD_FAILED",
      /gone\.tx[^]*referred to by.*map/,
    ],
    "too few tiles": [tmx(layer('<data encoding="csv">1,2,3</data>')), "INVALID_FILE", /"main" has 3 tiles.*4/],
    "a tile of no tileset": [
      tmx(layer('<data encoding="csv">1,2,3,99</data>')),
      "INVALID_FILE",
      /column 1 of row 1, uses tile 99/,
    ],
    "a number that is none": [tmx(objects('<object x="1,5"/>')), "INVALID_FILE", /objects\.0\.x.*"1,5"/],
    "a huge map": [tmx("", 'orientation="orthogonal" width="2000000000" height="9"'), "LIMIT_EXCEEDED", /65536/],
    "a huge layer": [tmx(layer(packed("zlib", BYTES), 60000)), "LIMIT_EXCEEDED", /16777216/],
    "data that inflates past its layer": [
      tmx(layer(packed("gzip", gzipSync(Buffer.alloc(1e7))))),
      "LIMIT_EXCEEDED",
      /inflates/,
    ],
    "a Zstandard frame that claims a gigabyte": [
      tmx(layer(packed("zstd", zstd(0xa0, 0, 0, 0, 0x40)))),
      "LIMIT_EXCEEDED",
      /inflate/,
    ],
  };
  for (const [name, [map, code, message]] of Object.entries(refusals)) {
    it(`refuses ${name}, and says why`, async () => {
      const error = await failureOf(loadFiles({ map }));
      expect(error.message).to.match(message);
      expect(error.code).to.equal(code);
    });
  }

  it("gets colliders from tile shapes and object layers, and leaves spawned objects to the game", async () => {
    const shape = '<tile id="2"><objectgroup><object x="0" y="6" width="4" height="10"/></objectgroup></tile>';
    const things =
      '<object x="40" width="20" height="9"/><object x="50" width="20" height="9"/><object type="Door" x="80" width="8" height="8"/>';
    const map = await loadFiles({
      map: tmx(layer(`<data encoding="csv">0,0,0,${GIDS[3]}</data>`) + objects(things), undefined, shape),
    });
    const world = await newWorld();
    const doors = [];
    const spawn = { classes: { Door: ({ x, y }) => doors.push([x, y]) } };
    world.addTilemap({ map, x: 100, collision: { layers: { things: "solid" } }, spawn });
    const hitsOf = (ray) => world.castRayAll({ dx: 0, dy: 0, ...ray }).map(({ x, y }) => [x, y].map(Math.round));
    expect(hitsOf({ x: 100, y: 30, dx: 100 })).to.eql([[128, 30]]);
    expect(hitsOf({ x: 145, y: 4, dx: 100 })).to.eql([]);
    expect(hitsOf({ x: 200, y: 4, dx: -100 })).to.eql([[170, 4]]);
    expect(doors).to.eql([[184, 4]]);
  });
});
