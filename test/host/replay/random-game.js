// A game that calls all over the public API, as its seeded `random` and its input say.

import { animationClip, box, buildTilemap, button, character, circle, controlsOf } from "sprocket2d";
import { createStore, defineScene, image, particles, Random, slider, textField, toggle } from "sprocket2d";
import { silence, trackedAsset } from "../game/helpers.js";

export const config = {
  input_mappings: { move: ["WASD", "LeftStick"], jump: "Space", look: "MouseMotion" },
  input_players: [{}, { input_mappings: { move: "Arrows", jump: "Enter" } }],
  contexts: { Car: { overrides: { jump: ["E"] } } },
};

const map = buildTilemap({
  tileWidth: 40,
  tileHeight: 40,
  tileset: { tiles: { 0: {} } },
  legend: { "#": 0 },
  layers: [{ name: "ground", rows: ["#    #", "#  # #", "######"] }],
});

const assets = {
  map,
  mite: image("assets/swarm/mite.png"),
  queen: image("assets/swarm/queen.png"),
  dust: particles({ burst: 5, lifetime: 0.2 }),
  walker: character({ width: 10, height: 20 }),
  beep: silence(),
};

class Foe {
  hp = 3;
  hurt(amount) {
    this.hp -= amount;
  }
}

const place = ({ random }) => ({ x: random.range(40, 200), y: random.range(0, 70) });
const shapeOf = ({ random }) =>
  random.chance(0.5) ? circle({ radius: random.range(3, 9) }) : box({ width: 12, height: 8 });

/** Calls back with one of the list's things that has not been destroyed. */
function withOne({ random }, list, use) {
  const alive = list.filter((thing) => !thing.isDestroyed);
  if (alive.length > 0) use(random.pick(alive));
}

/** The scenes, and the names of the calls that have been made. */
export function randomGame(storage) {
  const store = createStore({ name: "random", defaults: { coins: 0 }, storage });
  const called = new Set();
  const menu = defineScene({ local: true, context: "UI", tick: ({ time, scenes }) => time.ticks > 4 && scenes.pop() });
  const hud = defineScene({ local: true, tick: ({ game, random }) => random.chance(0.05) && game.send("hud") });
  const talk = defineScene({
    below: "tick",
    assets: { words: trackedAsset("words") },
    setup: ({ time, scenes }) => (time.after(0.2, () => scenes.pop()), store.load()),
  });

  const calls = {
    body: (c, s) => s.bodies.push(c.world.addBody({ ...place(c), shape: shapeOf(c), data: new Foe() })),
    sensor: (c, s) => s.bodies.push(c.world.addBody({ ...place(c), type: "static", sensor: true, shape: shapeOf(c) })),
    push: (c, s) => withOne(c, s.bodies, (body) => body.type === "dynamic" && body.applyImpulse({ x: 900, y: -900 })),
    hurt: (c, s) => withOne(c, s.bodies, (body) => body.data?.hurt(1)),
    destroyBody: (c, s) => withOne(c, s.bodies, (body) => body.destroy()),
    joint: (c, s) =>
      withOne(c, s.bodies, (bodyB) => {
        if (bodyB.type === "dynamic")
          s.joints.push(c.world.addJoint({ type: "distance", bodyB, anchorA: place(c), max: 50 }));
      }),
    destroyJoint: (c, s) => withOne(c, s.joints, (joint) => joint.destroy()),
    ray: (c, s) => (s.hit = c.world.castRay({ ...place(c), dx: 0, dy: 200 })),
    overlap: (c, s) => (s.near = c.world.overlapShape({ ...place(c), shape: (s.shape = shapeOf(c)) }).length),
    contacts: (c, s) => withOne(c, s.bodies, (body) => s.log.push([...c.world.contactsBegun(body)].length)),
    sprite: (c, s) => s.sprites.push(c.world.addSprite({ ...place(c), image: c.assets.mite, data: { age: 0 } })),
    attach: (c, s) => withOne(c, s.bodies, (body) => s.sprites.push(c.world.addSprite({ body }))),
    spriteData: (c, s) => withOne(c, s.sprites, (sprite) => (sprite.data = { age: (sprite.data?.age ?? 0) + 1 })),
    destroySprite: (c, s) => withOne(c, s.sprites, (sprite) => sprite.destroy()),
    animate: (c, s) => withOne(c, s.sprites, (sprite) => sprite.play(s.clip, { onEnd: () => s.log.push("end") })),
    group: (c) => c.world.addSprites({ count: 3, image: c.assets.queen }),
    text: (c) => c.world.addText({ ...place(c), text: `${c.time.ticks}` }),
    layer: (c) => c.world.setLayer(1, { sort: c.random.pick(["y", "depth"]) }),
    emitter: (c) => c.world.addEmitter({ ...place(c), particles: c.assets.dust, once: true }),
    tilemap: (c, s) =>
      (s.level ??= c.world.addTilemap({ map: c.assets.map, collision: { layers: { ground: "solid" } } })),
    dig: (c, s) => s.level?.setTile("ground", c.random.integer(0, 5), c.random.integer(0, 2), null),
    character: (c, s) => s.walkers.push(c.world.addCharacter({ ...place(c), character: c.assets.walker })),
    walk: (c, s) => withOne(c, s.walkers, (walker) => (walker.vx = 90 * c.input.vector("move").x)),
    follow: (c, s) => withOne(c, s.bodies, (body) => c.camera.follow(body, { smoothing: 0.2 })),
    camera: (c) =>
      Object.assign(c.camera, { zoom: c.random.range(1, 2), bounds: { x: 0, y: 0, width: 900, height: 900 } }),
    shake: (c) => c.camera.shake(),
    timer: (c, s) => s.timers.push(c.time.after(c.random.next() / 3, () => s.log.push(c.random.next()))),
    tween: (c, s) =>
      withOne(c, s.sprites, (sprite) => s.timers.push(c.time.tween(sprite, { alpha: 0.5 }, { duration: 0.2 }))),
    cancel: (c, s) => s.timers.shift()?.cancel(),
    clock: (c) => (c.time.scale = c.random.pick([0.5, 1, 2])),
    generator: (c, s) => s.log.push((s.own ??= new Random(3)).next()),
    widget(c, s) {
      const box = { x: 100 * c.random.integer(0, 3), y: 0, width: 100, height: 100 };
      const hear = (value) => s.log.push(typeof value === "object" ? "click" : value);
      const makers = [
        () => button({ ...box, text: "Go", onClick: hear }),
        () => toggle({ ...box, text: "On", onChange: hear }),
        () => slider({ ...box, name: "Level", onChange: hear }),
        () => textField({ ...box, name: "Name", onChange: hear }),
      ];
      c.ui.add(c.random.pick(makers)());
    },
    removeWidget: (c) => c.ui.children[0]?.remove(),
    context: (c) =>
      c.input.activeContexts().length > 2 ? c.input.popContext() : c.input.pushContext(c.random.pick(["Car", "UI"])),
    consume: (c, s) => s.log.push(c.input.player(1).consumePress("jump", 9)),
    rebind: (c, s) =>
      s.log.push(controlsOf(c.input).prompt("jump"), controlsOf(c.input).rebind("jump", c.random.pick(["E", "Space"]))),
    sound: (c, s) => (s.voice = c.audio.play(c.assets.beep)),
    volume: (c, s) => s.log.push((c.audio.soundVolume *= 0.9)),
    store: (c, s) => (store.save({ coins: store.load().coins + 1 }), s.log.push(store.load().coins)),
    send: (c) => c.game.send({ tick: c.time.ticks }),
    menu: (c) => c.random.chance(0.3) && c.scenes.push(menu),
    talk: (c) => c.random.chance(0.3) && c.scenes.push(talk),
    restart: (c, s) => c.random.chance(0.1) && c.scenes.replace(level, { round: s.round + 1 }, { fade: 0.1 }),
  };

  const level = defineScene({
    name: "level",
    assets,
    hud,
    world: { gravity: { x: 0, y: 400 } },
    setup({ assets }, { round }) {
      const clip = animationClip([assets.mite, assets.queen], { duration: 0.05, repeat: 1 });
      return {
        round,
        clip,
        best: store.load().coins,
        log: [],
        bodies: [],
        joints: [],
        sprites: [],
        walkers: [],
        timers: [],
      };
    },
    onEvent(_, event, state) {
      state.log.push(event);
      return event.code === "KeyS";
    },
    tick(context, state) {
      const { input, random } = context;
      state.log = state.log.slice(-20);
      for (const player of input.players) state.log.push(player.heldTicks("jump"), player.vector("move").x);
      state.log.push(input.pointer.worldX, input.value("look"), input.touches.length, input.lastDevice);
      for (let count = input.isDown("jump") ? 3 : 2; count > 0; count--) {
        const name = random.pick(Object.keys(calls));
        called.add(name);
        calls[name](context, state);
      }
    },
  });
  return { level, menu, store, called, names: Object.keys(calls) };
}
