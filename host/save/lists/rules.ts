// What must hold of each module's lists before it may run on them.

import { NONE } from "../../core/generated/memory.js";
import { BodyFlag, LATEST_HULLS, MAX_VERTICES } from "../../core/generated/physics.js";
import { MAX_GENERATIONS, SpriteFlag } from "../../core/generated/sprites.js";
import type { Inspection } from "./checks.js";

/** A color is a bit of a word. */
const MAX_COLORS = 32;

export function checkPhysics(lists: Inspection): void {
  const [bodies, shapes, contacts, joints] = ["bodies", "shapes", "contacts", "joints"].map((path) =>
    lists.count(path),
  );
  const flags = lists.field("bodies.flags");
  const isAlive = (body: number): boolean => (flags.at(body) & BodyFlag.Alive) !== 0;
  lists.expect(bodies > 0 && lists.count("surfaces") === shapes && lists.count("firstIgnored") <= bodies, "bodies");
  lists.expect(lists.count("awakeBodies") <= bodies && lists.count("awakeContacts") <= contacts, "awakeBodies");
  for (const list of ["contacts", "joints", "overlaps", "begun", "ended", "ending"]) {
    lists.slots(`${list}.bodyA ${list}.bodyB`, bodies);
  }
  lists.within("awakeBodies", bodies);
  lists.slots("shapes.body moves.body ignored.other bodies.next settings.retiring settings.retired", bodies);
  lists.within("awakeContacts", contacts);
  lists.slots("bodies.awakeIndex", bodies);
  lists.slots("contacts.awakeIndex", contacts);
  lists.slots("contacts.shapeA contacts.shapeB", shapes);
  lists.slots("contacts.previousOfA contacts.previousOfB", 2 * contacts);
  lists.slots("joints.previousOfA joints.previousOfB", 2 * joints);
  lists.slots("contacts.color joints.color", MAX_COLORS);
  lists.within("contacts.pointCount", 3);
  lists.slots("shapes.hull", lists.count("hulls"));
  lists.expect(lists.count("latestHulls") === LATEST_HULLS, "latestHulls");
  lists.within("latestHulls", lists.count("hulls") + 1);
  lists.slots("ignored.twin ignored.previous", lists.count("ignored"));
  lists.chains("bodies.firstShape", "shapes.next", isAlive);
  lists.chains("bodies.firstContact", "contacts.nextOfA contacts.nextOfB", isAlive);
  lists.chains("bodies.firstJoint", "joints.nextOfA joints.nextOfB", isAlive);
  lists.chains("firstIgnored", "ignored.next");
  lists.chains("settings.retiring", "bodies.next");
  lists.chains("settings.retired", "bodies.next");
  checkSleepers(lists, isAlive);
  lists.within("hulls.count", MAX_VERTICES + 1);
}

/** Bodies that fell asleep together form a ring, so none may follow two others. */
function checkSleepers(lists: Inspection, isAlive: (body: number) => boolean): void {
  const [next, awakeIndex] = [lists.field("bodies.next"), lists.field("bodies.awakeIndex")];
  const isFollowed = new Uint8Array(next.length);
  for (let body = 0; body < next.length; body++) {
    if (!isAlive(body) || awakeIndex.at(body) !== NONE || next.at(body) === NONE) continue;
    if (isFollowed[next.at(body)]++ > 0) lists.expect(false, next.path);
  }
}

export function checkSprites(lists: Inspection): void {
  const sprites = lists.count("records");
  const [flags, parents] = [lists.field("records.flags"), lists.field("records.parent")];
  const isAlive = (sprite: number): boolean => (flags.at(sprite) & SpriteFlag.Alive) !== 0;
  lists.expect(lists.count("births") === 1, "births");
  lists.slots("records.parent records.previous playbacks.sprite", sprites);
  lists.slots("records.playback", lists.count("playbacks"));
  lists.chains("firstOfBody", "records.next");
  lists.chains("records.firstChild", "records.next", isAlive);
  for (let sprite = 0; sprite < sprites; sprite++) {
    let generations = 0;
    for (let above = isAlive(sprite) ? sprite : NONE; above !== NONE; above = parents.at(above)) {
      if (generations++ > MAX_GENERATIONS) lists.expect(false, parents.path);
    }
  }
  const [owner, first, count, step] = ["sprite", "firstStep", "stepCount", "step"].map((name) =>
    lists.field(`playbacks.${name}`),
  );
  for (let row = 0; row < owner.length; row++) {
    const isWithin = first.at(row) >= 0 && first.at(row) + count.at(row) <= lists.count("steps");
    lists.expect(owner.at(row) === NONE || (isWithin && step.at(row) >= 0 && step.at(row) < count.at(row)), step.path);
  }
}

/** A hash table of places, which must have an empty bucket for a search to end at. */
export function checkPlaces(lists: Inspection, path: string): void {
  const buckets = lists.field(`${path}.buckets`);
  const places = lists.count(`${path}.all`);
  lists.slots(buckets.path, places);
  let empty = 0;
  for (let row = 0; row < buckets.length; row++) empty += Number(buckets.at(row) === NONE);
  lists.expect(places === 0 || (empty > 0 && (buckets.length & (buckets.length - 1)) === 0), buckets.path);
}

export function checkNavigation(lists: Inspection): void {
  const cells = lists.count("costs");
  lists.expect(lists.count("clearances") === cells && lists.count("opacities") === cells, "costs");
  lists.slots("fields.grid", lists.count("grids"));
  lists.slots("followers.field", lists.count("fields"));
  lists.within("grids.columns grids.rows", 2 ** 22 + 1);
}
