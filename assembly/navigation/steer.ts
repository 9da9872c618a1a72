// Sends bodies along flow fields, four at a time.

import { Character } from "../character/character";
import { Crowd } from "../character/crowd";
import { add, addProduct, clamp, column0, column1, div, dot, lanesOf, lesser, mul, splat, sub } from "../math/wide";
import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Body } from "../physics/body";
import { wake } from "../physics/sleep";
import { buildField, Field } from "./field";
import { aim } from "./heading";
import { Navigation } from "./navigation";
import { WAY_BITS } from "./search";
import { addStretch } from "./stretch";
import { Footing, footingOf } from "./footing";

const STEERED_AT_ONCE = 64;

@unmanaged
export class Follower {
  speed!: f32;
  acceleration!: f32;
  /** NONE for a body that follows nothing. */
  field!: i32;
  /** A character has a velocity of its own, apart from its body's. NONE for any other body. */
  character!: i32;

  /** All four fields. @inline */
  get lanes(): v128 {
    return v128.load(changetype<usize>(this));
  }
}

export function follow(
  navigation: Navigation,
  body: i32,
  character: i32,
  field: i32,
  speed: f32,
  acceleration: f32,
): void {
  const followers = navigation.followers;
  const first = followers.length;
  if (body >= first) addStretch(followers, body + 1 - first, 0);
  for (let slot = first; slot < body; slot++) followers[slot].field = NONE;
  followers[body].field = field;
  followers[body].character = character;
  followers[body].speed = speed;
  followers[body].acceleration = acceleration;
}

/** With a `field` of NONE, whichever it follows. */
export function unfollow(navigation: Navigation, body: i32, field: i32): void {
  const followers = navigation.followers;
  if (body < followers.length && (field == NONE || followers[body].field == field)) followers[body].field = NONE;
}

/** For whole numbers below 2^23, which adding that leaves in the low bits. It is faster than a conversion. @inline */
function wholeToInteger(whole: v128): v128 {
  return v128.xor(add(whole, splat(8388608)), splat(8388608));
}

/** What `aim` does in the usual case. Returns a bit for each body that is on a goal or off the field, and needs the rest. @inline */
function aimFour(navigation: Navigation, field: Field, footing: Footing, worldX: v128, worldY: v128): i32 {
  // What is outside is taken to the border, which no field reaches.
  const x = clamp(
    div(sub(worldX, splat(footing.x)), splat(footing.cellWidth)),
    splat(0),
    splat(f32(footing.width - 1)),
  );
  const y = clamp(
    div(sub(worldY, splat(footing.y)), splat(footing.cellHeight)),
    splat(0),
    splat(f32(footing.height - 1)),
  );
  const column = f32x4.floor(x);
  const row = f32x4.floor(y);
  const nodes = wholeToInteger(addProduct(column, row, splat(f32(footing.width))));
  const all = navigation.marks.items.from<i32>(field.followed);
  const marks = i32x4(
    all[i32x4.extract_lane(nodes, 0)],
    all[i32x4.extract_lane(nodes, 1)],
    all[i32x4.extract_lane(nodes, 2)],
    all[i32x4.extract_lane(nodes, 3)],
  );
  const twoBits = i32x4.splat(3);
  const columns = f32x4.convert_i32x4_s(v128.and(marks, twoBits));
  const rows = f32x4.convert_i32x4_s(v128.and(i32x4.shr_s(marks, 2), twoBits));
  navigation.headings.items.store4(0, mul(sub(add(column, columns), add(x, splat(0.5))), splat(footing.cellWidth)));
  navigation.headings.items.store4(4, mul(sub(add(row, rows), add(y, splat(0.5))), splat(footing.cellHeight)));
  const costs = i32x4.shr_s(marks, WAY_BITS);
  return lanesOf(v128.or(i32x4.eq(costs, i32x4.splat(0)), i32x4.gt_s(costs, i32x4.splat(field.range))));
}

/** The address of its vx and vy. @inline */
function velocityOf(navigation: Navigation, crowd: Crowd, body: i32): usize {
  const character = navigation.followers[body].character;
  return character == NONE
    ? navigation.world.bodies.items.address(body) + offsetof<Body>("vx")
    : crowd.characters.items.address(character) + offsetof<Character>("vx");
}

/** A body may be among the four more than once. @inline */
function steerFour(navigation: Navigation, crowd: Crowd, slot: i32, footing: Footing, four: Span<i32>, dt: f32): void {
  const bodies = navigation.world.bodies.items;
  const followers = navigation.followers.items;
  const a = four[0];
  const b = four[1];
  const c = four[2];
  const d = four[3];
  const x = column0(bodies[a].pose, bodies[b].pose, bodies[c].pose, bodies[d].pose);
  const y = column1(bodies[a].pose, bodies[b].pose, bodies[c].pose, bodies[d].pose);
  const headings = navigation.headings.items;
  for (let rest = aimFour(navigation, navigation.fields[slot], footing, x, y); rest != 0; rest &= rest - 1) {
    const lane = ctz(rest);
    aim(navigation, slot, footing, bodies[four[lane]].x, bodies[four[lane]].y, navigation.heading);
    headings[lane] = navigation.heading.dx;
    headings[4 + lane] = navigation.heading.dy;
  }

  const velocityA = velocityOf(navigation, crowd, a);
  const velocityB = velocityOf(navigation, crowd, b);
  const velocityC = velocityOf(navigation, crowd, c);
  const velocityD = velocityOf(navigation, crowd, d);
  const vx = column0(v128.load(velocityA), v128.load(velocityB), v128.load(velocityC), v128.load(velocityD));
  const vy = column1(v128.load(velocityA), v128.load(velocityB), v128.load(velocityC), v128.load(velocityD));
  const speed = column0(followers[a].lanes, followers[b].lanes, followers[c].lanes, followers[d].lanes);
  const acceleration = column1(followers[a].lanes, followers[b].lanes, followers[c].lanes, followers[d].lanes);
  const dx = headings.load4(0);
  const dy = headings.load4(4);

  // No faster than gets it there in one step, so that it stops on the goal. `lesser` passes over the NaN of 0 / 0.
  const rate = lesser(splat(1 / dt), div(speed, f32x4.sqrt(dot(dx, dy, dx, dy))));
  const changeX = sub(mul(rate, dx), vx);
  const changeY = sub(mul(rate, dy), vy);
  const change = f32x4.sqrt(dot(changeX, changeY, changeX, changeY));
  const share = lesser(splat(1), div(mul(acceleration, splat(dt)), change));
  const newX = addProduct(vx, share, changeX);
  const newY = addProduct(vy, share, changeY);
  v128.store64_lane(velocityA, v128.shuffle<f32>(newX, newY, 0, 4, 1, 5), 0);
  v128.store64_lane(velocityB, v128.shuffle<f32>(newX, newY, 0, 4, 1, 5), 1);
  v128.store64_lane(velocityC, v128.shuffle<f32>(newX, newY, 2, 6, 3, 7), 0);
  v128.store64_lane(velocityD, v128.shuffle<f32>(newX, newY, 2, 6, 3, 7), 1);

  if ((bodies[a].awakeIndex | bodies[b].awakeIndex | bodies[c].awakeIndex | bodies[d].awakeIndex) >= 0) return;
  for (let moved = lanesOf(f32x4.gt(change, splat(0))); moved != 0; moved &= moved - 1) {
    wake(navigation.world, four[ctz(moved)]);
  }
}

function steerFollowers(navigation: Navigation, crowd: Crowd, slot: i32, dt: f32): void {
  navigation.steered.reserve(STEERED_AT_ONCE);
  const steered = navigation.steered.items;
  const followers = navigation.followers.items;
  const bodies = navigation.world.bodies.items;
  const footing = footingOf(navigation, navigation.fields[slot].grid, navigation.fields[slot].radius);
  for (let body = 0, end = navigation.followers.length; body < end;) {
    // A few at a time, so that their records are still in the cache when they are steered.
    let count = 0;
    for (; body < end && count < STEERED_AT_ONCE; body++) {
      if (followers[body].field == slot && !bodies[body].isStatic) steered[count++] = body;
    }
    for (; count & 3; count++) steered[count] = steered[count - 1];
    for (let at = 0; at < count; at += 4) steerFour(navigation, crowd, slot, footing, steered.from<i32>(at), dt);
  }
}

/** `crowd` is read only for followers that are characters. */
export function stepNavigation(navigation: Navigation, crowd: Crowd, dt: f32): void {
  for (let slot = 0; slot < navigation.fields.length; slot++) {
    if (navigation.fields[slot].grid == NONE) continue;
    buildField(navigation, slot);
    if (dt > 0) steerFollowers(navigation, crowd, slot, dt);
  }
}
