// box2d3-wasm with SIMD, one thread and four substeps. The interface is described in ../scenes.js.

import { DT } from "../scenes.js";

// By path, because the package's entry may silently choose the build without SIMD.
const url = new URL("deluxe/Box2D.deluxe.mjs", import.meta.resolve("box2d3-wasm"));
const b2 = await (await import(url)).default({ pthreadCount: 0 });
const vector = new b2.b2Vec2();
const made = new WeakMap();

/** Gives a function that puts the shape on a body. */
function make({ kind, points, radius, density = 1, friction = 0.6, restitution = 0, layer = 0, meets }) {
  const vectors = points.map(([x, y]) => new b2.b2Vec2(x, y));
  const [from, to] = vectors;
  if (kind === "fence") {
    const def = Object.assign(b2.b2DefaultChainDef(), { isLoop: true });
    def.SetPoints(vectors);
    // Link by link, because a material given to `def.SetMaterials` arrives as zeros.
    return (body) => {
      for (const link of b2.b2Chain_GetSegments(b2.b2CreateChain(body, def), points.length)) {
        b2.b2Shape_SetFriction(link, friction);
        b2.b2Shape_SetRestitution(link, restitution);
      }
    };
  }
  const def = Object.assign(b2.b2DefaultShapeDef(), { density });
  Object.assign(def.material, { friction, restitution });
  def.filter.categoryBits = 1 << layer;
  if (meets) def.filter.maskBits = meets.reduce((mask, other) => mask | (1 << other), 0);
  const use = (create, geometry) => (body) => create(body, def, geometry);
  if (kind === "disc") return use(b2.b2CreateCircleShape, Object.assign(new b2.b2Circle(), { center: from, radius }));
  if (kind === "line")
    return use(b2.b2CreateSegmentShape, Object.assign(new b2.b2Segment(), { point1: from, point2: to }));
  if (kind !== "pill") return use(b2.b2CreatePolygonShape, b2.b2MakePolygon(b2.b2ComputeHull(vectors), radius));
  return use(b2.b2CreateCapsuleShape, Object.assign(new b2.b2Capsule(), { center1: from, center2: to, radius }));
}

const placerOf = (shape) => made.get(shape) ?? made.set(shape, make(shape)).get(shape);

function pose(body) {
  const transform = b2.b2Body_GetTransform(body);
  const { p, q } = transform;
  const result = [p.x, p.y, Math.atan2(q.s, q.c)];
  transform.delete();
  return result;
}

function anchor(frame, body, x, y) {
  vector.Set(x, y);
  const local = b2.b2Body_GetLocalPoint(body, vector);
  frame.p = local;
  local.delete();
}

export default async function create({ gravity = -10, sleep = true }) {
  const worldDef = Object.assign(b2.b2DefaultWorldDef(), { enableSleep: sleep });
  worldDef.gravity.Set(0, gravity);
  const world = b2.b2CreateWorld(worldDef);
  const bodyDef = b2.b2DefaultBodyDef();
  const jointDef = b2.b2DefaultRevoluteJointDef();
  const { position, rotation, linearVelocity } = bodyDef;
  const { base } = jointDef;
  const { localFrameA, localFrameB } = base;
  const ground = b2.b2CreateBody(world, bodyDef);
  return {
    add({ type = "dynamic", x = 0, y = 0, angle = 0, vx = 0, vy = 0, spin = 0, damping = 0, shapes, ...more }) {
      position.Set(x, y);
      linearVelocity.Set(vx, vy);
      Object.assign(rotation, { c: Math.cos(angle), s: Math.sin(angle) });
      Object.assign(bodyDef, { type: b2.b2BodyType[`b2_${type}Body`], angularVelocity: spin, linearDamping: damping });
      Object.assign(bodyDef, { isBullet: !!more.bullet, enableSleep: !more.sleepless, isAwake: !more.asleep });
      bodyDef.sleepThreshold = more.sleepSpeed ?? 0.05;
      const body = b2.b2CreateBody(world, bodyDef);
      for (const shape of shapes) placerOf(shape)(body);
      return body;
    },
    hinge({ a = ground, b, x, y, min = 0, max = 0, rest = 0, hertz = 0, damping = 0, speed = 0, torque = 0 }) {
      Object.assign(base, { bodyIdA: a, bodyIdB: b });
      anchor(localFrameA, a, x, y);
      anchor(localFrameB, b, x, y);
      Object.assign(jointDef, { enableLimit: min < max, lowerAngle: min, upperAngle: max });
      Object.assign(jointDef, { enableSpring: hertz > 0, hertz, dampingRatio: damping, targetAngle: rest });
      Object.assign(jointDef, { enableMotor: torque > 0, motorSpeed: speed, maxMotorTorque: Math.min(torque, 3e38) });
      b2.b2CreateRevoluteJoint(world, jointDef);
    },
    remove: (body) => b2.b2DestroyBody(body),
    setVelocity(body, vx, vy) {
      vector.Set(vx, vy);
      b2.b2Body_SetLinearVelocity(body, vector);
    },
    pose,
    step: () => b2.b2World_Step(world, DT, 4),
    dispose() {
      b2.b2DestroyWorld(world);
      for (const handle of [worldDef, bodyDef, jointDef]) handle.delete();
    },
    raw: { b2, world },
  };
}
