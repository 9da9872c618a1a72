// A game that does random things with everything that a save must cover. Node, Chromium and Firefox all run it.

import {
  addKernel,
  addLighting,
  addNavGrid,
  addRope,
  bloom,
  animationClip,
  atlas,
  box,
  capsule,
  character,
  circle,
  defineAsset,
  defineScene,
  particles,
  polygon,
  Random,
  sound,
  tilemap,
} from "sprocket2d";

export const config = { input_mappings: { left: "A", right: "D" } };

/** Not in the registry: after a load, old balls have a copy of these and new ones have the originals. */
const LOOKS = [{ tint: 0xff0000 }, { tint: 0x00ff00 }];
const SHAPES = [circle({ radius: 6 }), box({ width: 12, height: 9 }), capsule({ width: 16, height: 8 })];
const KINDS = { light: { density: 0.5 }, heavy: { density: 4 } };

class Ball {
  hits = 0;

  constructor({ world, random, assets }) {
    this.kind = random.pick(Object.values(KINDS));
    this.look = random.pick(LOOKS);
    this.wave = random.pick(assets.waves.list);
    const place = { x: random.range(40, 400), y: random.range(0, 80), vx: random.range(-200, 200) };
    const { density } = this.kind;
    this.body = world.addBody({
      ...place,
      shape: random.pick(SHAPES),
      density,
      bullet: random.chance(0.1),
      data: this,
    });
    this.sprite = world.addSprite({ body: this.body, ...this.look, data: [this.hits] });
  }

  kick(speed) {
    // Identity, which a copy of a constant or of loaded data would not have.
    if (!this.body.isDestroyed) this.body.vy = -speed * (this.kind === KINDS.light ? 2 : 1);
  }
}

class Moth {
  flaps = 0;

  setup({ world, time, random, entities, audio, assets }) {
    this.body = world.addBody({ x: random.range(40, 400), y: 60, gravityScale: 0, shape: circle({ radius: 3 }) });
    this.sprite = world.addSprite({ body: this.body });
    this.sprite.play(assets.robot.clip("walk"), { repeat: 2, onEnd: [this, "flap", 10] });
    this.hum = audio.play(assets.blip, { loop: true, position: this.body });
    time.every(0.1, [this, "flap", 1]);
    time.sequence([
      { tween: this.sprite, to: { alpha: 0.5 }, duration: 0.3, ease: "sineInOut" },
      { parallel: [{ wait: 0.2 }, { repeat: [{ call: [this, "flap", 100] }, { wait: 0.1 }], times: 3 }] },
      { call: [entities, "remove", this] },
    ]);
  }

  flap(count) {
    this.flaps += count;
  }

  tick() {
    this.body.vx += 1;
  }

  onContact() {
    this.flaps += 1000;
  }
}

const ball = ({ random }, { balls }) => balls.length > 0 && random.pick(balls);

const DEEDS = [
  ({ entities }, { field }) => field.steer(entities.add(new Moth()).body, { speed: 40 }),
  ({ time, random }, state) => time.tween(state, { glow: random.next() }, { duration: 0.4, yoyo: true }),
  (context, state) => state.balls[0] && context.time.after(0.3, [ball(context, state), "kick", 150]),
  (_, state) =>
    void (state.total += [...state.moths].length + state.grid.findPath(state.hero, { x: 9, y: 9 }).points.length),
  (context, { balls }) => balls.push(new Ball(context)),
  (context, { balls }) => balls.push(new Ball(context), new Ball(context)),
  (context, state) => ball(context, state).kick?.(100 * (1 + context.assets.waves.list.indexOf(state.balls[0].wave))),
  ({ random }, state) => {
    const [gone] = state.balls.splice(random.integer(0, state.balls.length), 1);
    gone?.body.destroy();
    state.lastGone = gone;
  },
  (context, state) => {
    const [a, b] = [ball(context, state), ball(context, state)];
    const type = context.random.pick(["distance", "revolute", "weld"]);
    if (a !== b) state.joint = context.world.addJoint({ type, bodyA: a.body, bodyB: b.body, breakForce: 2e6 });
  },
  (context, state) => {
    const { body } = ball(context, state);
    const corners = [{ x: 0, y: -8 }, { x: 8, y: 6 }, { x: -8, y: 6 }]; // prettier-ignore
    if (body) Object.assign(body, { shape: polygon({ points: corners }), friction: context.random.next() });
  },
  (context, state) =>
    ball(context, state).sprite?.play(context.random.pick([context.assets.robot.clip("walk"), state.clip])),
  (context, state) =>
    ((ball(context, state).sprite ?? state.picture).image = context.assets.robot
      .frame(1)
      .crop({ x: 1, y: 1, width: 4, height: 4 })),
  ({ random }, { level }) =>
    level.setTile("Ground", random.integer(0, 24), random.integer(9, 15), random.pick([null, 1])),
  ({ world, assets, random }) => world.addEmitter({ particles: assets.dust, x: random.range(0, 400), once: true }),
  ({ world, random }, state) => void (state.hit = world.castRay({ x: random.range(0, 400), y: 0, dx: 0, dy: 300 })),
  (context, state) => context.camera.follow(ball(context, state).body, { smoothing: 0.1 }),
  ({ random }, state) => void state.seen.set(random.integer(0, 5), new Set([state.dice.next(), state.balls[0]])),
  ({ random }, state) => void (state.heights[random.integer(0, 3)] = random.next()),
  (context, state) => {
    const { sprite } = ball(context, state);
    if (sprite && state.kernel) state.kernel.write(state.kernel.sprites.add(sprite), state.kernel.bump(1));
  },
  ({ world }, state) => void (state.total += world.contacts().length + (state.kernel?.writes() ?? 0)),
  ({ audio, assets }, state) => void (state.voice = audio.play(assets.blip)),
  ({ scenes, random }, state) => random.chance(0.3) && scenes.push(tent, { from: state.balls[0] }, { fade: 0.05 }),
];

export const tent = defineScene({
  name: "tent",
  below: "tick",
  world: { gravity: { x: 0, y: 100 } },
  setup: ({ world }, { from }) => ({ from, stone: world.addBody({ data: { age: 0 } }) }),
  tick({ scenes, random }, { stone }) {
    if (++stone.data.age === 20) scenes.replace(random.chance(0.5) ? tent : booth, { from: stone });
  },
});

/** It keeps a body of a scene that has ended. */
const booth = defineScene({
  name: "booth",
  below: "tick",
  setup: (_, { from }) => ({ from }),
  tick: ({ scenes, time }) => time.ticks === 15 && scenes.pop(),
});

/** `kernel` is probe.as.ts, if the game is to have one. */
export function fairWith(kernel) {
  const fair = defineScene({
    name: "fair",
    actions: { jump: "Space" },
    world: { gravity: { x: 0, y: 600 }, layers: ["ghost"] },
    assets: {
      robot: atlas("assets/atlases/robot.json"),
      map: tilemap("assets/levels/meadow.tmj"),
      blip: sound("assets/audio/blip.wav"),
      dust: particles({ burst: 5, lifetime: 0.2 }),
      walker: character({ width: 10, height: 14 }),
      waves: defineAsset({ kind: "waves", load: () => ({ list: [{ size: 1 }, { size: 2 }] }) }),
    },
    setup(context) {
      const { world, assets } = context;
      const starts = [];
      const level = world.addTilemap({ map: assets.map, spawn: { classes: { Hero: (start) => starts.push(start) } } });
      const hero = world.addCharacter({ character: assets.walker, x: starts[0].x, y: starts[0].y - 10 });
      const grid = addNavGrid(world, { level });
      return {
        grid,
        field: grid.addFlowField({ goal: hero }),
        moths: context.entities.all(Moth),
        glow: 0,
        lamp: addLighting(world).addLight({ x: 9, y: 9, radius: 50 }),
        rope: addRope(world, {
          points: [
            { x: 0, y: 0 },
            { x: 9, y: 9 },
          ],
        }),
        effects: (context.camera.effects = [bloom({ strength: 2 })]),
        context,
        level,
        starts,
        hero,
        picture: world.addSprite({ body: hero }),
        sign: world.addText({ text: "0" }),
        gate: world.addBody({ type: "static", x: 200, y: 150, shape: circle({ radius: 60 }), sensor: true }),
        clip: animationClip(assets.robot.frames.slice(0, 2), { duration: 0.05 }),
        kernel: kernel && addKernel(world, kernel),
        balls: [],
        seen: new Map(),
        heights: new Float32Array(4),
        dice: new Random(3),
        total: 0,
      };
    },
    tick(_, state) {
      const { context, hero, sign, picture } = state;
      const { input, random, world, assets } = context;
      hero.vx = 90 * input.axis("left", "right");
      if (input.isPressed("jump") && hero.isGrounded) hero.vy = -200;
      picture.play(hero.vx ? assets.robot.sequence([2, 3], { repeat: Infinity }) : assets.robot.clip("idle"));
      for (const { body, other } of world.contactsBegun())
        for (const { data } of [body, other]) if (data instanceof Ball) data.hits++;
      state.total += world.contactsEnded().length + sign.text.length + input.pointer.x;
      sign.text = String(state.total);
      if (random.chance(0.6)) random.pick(DEEDS)(context, state);
    },
  });
  return { config, scene: fair, registry: { Ball, Moth, KINDS, tent, booth, kernel } };
}

/** A player who does the same, seeded, random things in a tick in any game. Gives the hash after each. */
export function play(game, ticks, seed = 0) {
  return Array.from({ length: ticks }, () => {
    const random = new Random(`${seed} ${game.ticks}`);
    const key = { type: random.pick(["keydown", "keyup"]), code: random.pick(["KeyA", "KeyD", "Space"]) };
    if (random.chance(0.2)) game.dispatch(key);
    if (random.chance(0.03)) game.dispatch({ type: "pointermove", x: random.integer(1, 99), y: 5 });
    game.step();
    return game.hash();
  });
}
