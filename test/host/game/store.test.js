import { expect } from "chai";
import { createStore, SprocketError } from "sprocket2d";

function storageWith(text) {
  return {
    text,
    getItem() {
      return this.text ?? null;
    },
    setItem(_, value) {
      this.text = value;
    },
    removeItem() {
      this.text = undefined;
    },
  };
}

const open = (storage, options) => createStore({ name: "hero", defaults: { best: 0, items: [] }, storage, ...options });
const expectCode = (action, code, text) => expect(action).to.throw(SprocketError, text).with.property("code", code);

describe("a store", () => {
  it("gives a fresh copy of the defaults until something is saved", () => {
    const store = open();
    store.load().items.push("sword");
    expect(store.load()).to.eql({ best: 0, items: [] });
  });

  it("keeps the keys that a save leaves out, for the next run too", () => {
    const storage = storageWith();
    open(storage).save({ best: 7 });
    open(storage).save({ items: ['<b>"剑"</b> 🗡'] });
    expect(open(storage).load()).to.eql({ best: 7, items: ['<b>"剑"</b> 🗡'] });
  });

  it("runs each migration in turn, and writes only when saved", () => {
    const old = '{"version":1,"data":{"score":"4"}}';
    const storage = storageWith(old);
    const migrations = { 2: ({ score }) => ({ points: Number(score) }), 3: ({ points }) => ({ best: points * 10 }) };
    const store = open(storage, { version: 3, migrations });
    expect(store.load()).to.eql({ best: 40, items: [] });
    expect(storage.text).to.equal(old);
    store.save({ items: ["key"] });
    expect(JSON.parse(storage.text)).to.eql({ version: 3, data: { best: 40, items: ["key"] } });
  });

  const unreadable = [
    ["cut-off data", '{"version":1,"da', {}, "STORAGE_CORRUPT", "not valid JSON"],
    ["another program's data", "null", {}, "STORAGE_CORRUPT", "something other"],
    ["newer data", '{"version":5,"data":{}}', {}, "STORAGE_NEWER", "saved as version 5"],
    ["data with no migration", '{"version":1,"data":{}}', { version: 2 }, "INVALID_ARGUMENT", "version 1 to 2"],
    [
      "data whose migration throws",
      '{"version":1,"data":{}}',
      { version: 2, migrations: { 2: (old) => old.missing.value } },
      "STORAGE_CORRUPT",
      "migrated to version 2",
    ],
  ];
  for (const [what, text, options, code, message] of unreadable) {
    it(`refuses ${what} and never overwrites it, until it is cleared`, () => {
      const storage = storageWith(text);
      const store = open(storage, options);
      expectCode(() => store.load(), code, message);
      expectCode(() => store.save({ best: 1 }), code, message);
      expect(storage.text).to.equal(text);
      store.clear();
      expect(store.load().best).to.equal(0);
    });
  }

  it("names the path of a value that JSON would change", () => {
    const loop = {};
    loop.self = loop;
    const store = open();
    expectCode(() => store.save({ best: NaN }), "INVALID_ARGUMENT", "data.best is NaN");
    expectCode(() => store.save({ items: [1, new Map()] }), "INVALID_ARGUMENT", "data.items[1] is an instance of Map");
    expectCode(
      () => store.save({ items: [loop] }),
      "INVALID_ARGUMENT",
      "data.items[0].self is an object that contains",
    );
    expect(store.load()).to.eql({ best: 0, items: [] });
  });

  it("refuses a list, a Map or text in place of named values, which would load as something else", () => {
    const storage = storageWith();
    for (const data of [[1, 2], new Map([["best", 1]]), "abc"]) {
      expectCode(() => open(storage).save(data), "INVALID_ARGUMENT");
      expectCode(() => open(storage, { defaults: data }), "INVALID_ARGUMENT");
    }
    expect(storage.text).to.equal(undefined);
  });

  class Hero {
    best = 7;
  }
  const lossy = [
    ["a promise", async (old) => old, "synchronous"],
    ["nothing", () => {}, "return an object"],
    ["a list", Object.values, "return an object"],
    ["a Map", (old) => new Map(Object.entries(old)), "migrations[2](old) is an instance of Map"],
    ["an instance", () => new Hero(), "an instance of Hero"],
    ["a Set inside", (old) => ({ items: new Set([old.best]) }), "migrations[2](old).items is an instance of Set"],
    ["NaN", (old) => ({ best: old.score * 2 }), "best is NaN"],
  ];
  for (const [what, migration, message] of lossy) {
    it(`keeps the old data when a migration on the way gives ${what}`, () => {
      const text = '{"version":1,"data":{"best":7}}';
      const storage = storageWith(text);
      const store = open(storage, { version: 3, migrations: { 2: migration, 3: (old) => ({ ...old }) } });
      expectCode(() => store.load(), "INVALID_ARGUMENT", message);
      expectCode(() => store.save({ best: 0, items: [] }), "INVALID_ARGUMENT", message);
      expect(storage.text).to.equal(text);
    });
  }

  it("gives the default for a key that a migration leaves undefined", () => {
    const migrations = { 2: (old) => ({ best: old.score }) };
    expect(open(storageWith('{"version":1,"data":{}}'), { version: 2, migrations }).load().best).to.equal(0);
  });
});
