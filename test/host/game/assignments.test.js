import { expect } from "chai";
import {
  animationClip,
  box,
  button,
  character,
  choice,
  createGame,
  defineScene,
  label,
  particles,
  renderTarget,
  richText,
  textField,
  toggle,
} from "sprocket2d";

async function start() {
  let context;
  const assets = { smoke: particles({ rate: 1 }), walker: character({ width: 12, height: 20 }) };
  const scene = defineScene({ assets, setup: (given) => ((context = given), {}) });
  return { game: await createGame({ scene, logLevel: "silent" }), context };
}

const OPTIONS = {
  material: "density friction restitution surfaceSpeed rollingResistance sensor oneWay layer collidesWith group",
  body: "type x y angle vx vy angularVelocity shape mass centerOfMass enabled ignore fixedRotation bullet sleep asleep gravityScale linearDamping angularDamping",
  joint:
    "type bodyA bodyB anchorA anchorB anchor axis collide min max rest frequency damping motorSpeed maxForce maxTorque velocity breakForce",
  sprite:
    "image animation shape stroke source slice tile body parent x y angle scale scaleX scaleY width height pivot flipX flipY tint alpha blend shader visible layer depth parallax",
  emitter:
    "particles rate burst emitting once lifetime speed direction spread area gravity drag size color spin local maxCount",
  character: "character sensors width height view maxSlope stepHeight snapDistance pushForce solid",
  world: "gravity unitsPerMeter sleep layers threads",
};
const namesOf = (...kinds) => kinds.flatMap((kind) => OPTIONS[kind].split(" "));

function setterOf(object, name) {
  for (; object; object = Object.getPrototypeOf(object)) {
    const descriptor = Object.getOwnPropertyDescriptor(object, name);
    if (descriptor) return descriptor.set;
  }
}

describe("assigning to an option", () => {
  let game, context;
  before(async () => ({ game, context } = await start()));
  after(() => game.destroy());

  const kinds = {
    body: [({ world }) => world.addBody(), namesOf("body", "material")],
    joint: [({ world }) => world.addJoint({ type: "weld", bodyB: world.addBody() }), namesOf("joint")],
    sprite: [({ world }) => world.addSprite(), namesOf("sprite")],
    "group of sprites": [({ world }) => world.addSprites({ count: 1 }), ["count", ...namesOf("sprite")]],
    text: [({ world }) => world.addText({ text: "a" }), ["text", "style", ...namesOf("sprite")]],
    emitter: [({ world, assets }) => world.addEmitter({ particles: assets.smoke }), namesOf("emitter", "sprite")],
    character: [({ world, assets }) => world.addCharacter({ character: assets.walker }), namesOf("character", "body")],
    world: [({ world }) => world, namesOf("world")],
  };
  for (const [kind, [make, names]] of Object.entries(kinds)) {
    it(`of a ${kind} always reaches the engine, and never just makes a field`, () => {
      const object = make(context);
      expect(names.filter((name) => !setterOf(object, name))).to.deep.equal([]);
    });
  }

  it("that is no property throws, and leaves what was there", () => {
    const { world, assets } = context;
    const emitter = world.addEmitter({ particles: assets.smoke });
    const joint = world.addJoint({ type: "weld", bodyB: world.addBody() });
    const hero = world.addCharacter({ character: assets.walker });
    const clip = animationClip([renderTarget({ width: 1, height: 1 })]);
    for (const [object, name, value, advice] of [
      [emitter, "burst", 5, "burst()"],
      [joint, "type", "wheel", "option"],
      [joint, "collide", true, "option"],
      [hero, "height", 9, "resize()"],
      [world.addSprite(), "animation", clip, "play()"],
      [world.addBody(), "asleep", true, "wake()"],
    ]) {
      expect(() => (object[name] = value), name)
        .to.throw(advice)
        .with.property("code", "INVALID_STATE");
    }
    emitter.burst(3);
    expect([emitter.count, joint.type, hero.height]).to.deep.equal([3, "weld", 20]);
  });

  it("of a shape throws", () => {
    const shape = box({ width: 2, height: 2, friction: 1 });
    for (const name of ["width", "x", ...namesOf("material")])
      expect(() => (shape[name] = 3), name).to.throw("never changes");
    expect([shape.width, shape.friction]).to.deep.equal([2, 1]);
  });
});

describe("a text past the limit", () => {
  const long = "a".repeat(20_001);
  for (const [name, call] of Object.entries({
    addText: ({ world }) => world.addText({ text: long }),
    "a text sprite": ({ world }) => (world.addText({ text: "a" }).text = long),
    "a label": ({ ui }) => (ui.add(label({ text: "a" })).text = long),
    richText: () => richText([long]),
    "a button": ({ ui }) => ui.add(button({ text: long })),
    "a toggle": ({ ui }) => ui.add(toggle({ text: long })),
    "a field": ({ ui }) => ui.add(textField({ placeholder: long })),
    "a choice": ({ ui }) => (ui.add(choice({ items: ["a"] })).items = ["a", long]),
  })) {
    it(`is refused at once by ${name}, and the game goes on`, async () => {
      const { game, context } = await start();
      expect(() => call(context))
        .to.throw()
        .with.property("code", "LIMIT_EXCEEDED");
      game.step(2);
      game.draw();
      game.destroy();
    });
  }
});
