import { expect } from "chai";
import { addBus, defineScene, loadGame, mixBus, saveGame, sound, webAudio } from "sprocket2d";
import { useSites, wav } from "../resources/site.js";

const FILES = { "hit.wav": wav(0.5), "day.wav": wav(2), "night.wav": wav(2) };
const ASSETS = { hit: sound("hit.wav"), day: sound("day.wav"), night: sound("night.wav") };

/** A scene that hands its context to the test. */
function stage(setup = () => {}, more = {}) {
  const handle = {};
  handle.scene = defineScene({
    assets: ASSETS,
    setup(context) {
      Object.assign(handle, { audio: context.audio, camera: context.camera, world: context.world }, context.assets);
      return setup(context);
    },
    ...more,
  });
  return handle;
}

const sounding = (game) => game.audio.played.filter(({ endTime }) => endTime === null).map(({ name }) => name);

describe("headless audio", () => {
  const { onDisk } = useSites();
  const start = async (handle, config) => Object.assign(handle, await onDisk(FILES, { scene: handle.scene, config }));
  const change = async (game, how, scene) => {
    game.scenes[how](scene);
    await game.scenes.ready();
    game.step();
  };

  it("records what would have played, when, and how loud under the config's volumes", async () => {
    const { game, audio, hit, day } = await start(stage(), { audio: { sound_volume: 0.5, music_volume: 0.2 } });
    game.step(60);
    audio.play(hit, { volume: 0.8, pitch: 2, pan: -1 });
    audio.playMusic(day);
    game.step(60);
    const [effect, music] = game.audio.played;
    expect(effect).to.include({ name: "hit.wav", bus: "sound", volume: 0.4, pitch: 2, pan: -1, loop: false });
    expect(effect.time).to.be.closeTo(1, 0.02);
    expect(effect.endTime - effect.time).to.be.closeTo(0.25, 0.02);
    expect(music).to.include({ name: "day.wav", bus: "music", volume: 0.2, loop: true, endTime: null });
  });

  it("hears a position from the camera", async () => {
    const { game, audio, hit, camera } = await start(stage());
    Object.assign(camera, { x: 5000, y: 0 });
    for (const x of [5000, 4375, 6000]) audio.play(hit, { position: { x, y: 0 } });
    expect(game.audio.played.map(({ volume }) => volume)).to.eql([1, 0.5, 0]);
    expect(game.audio.played.map(({ pan }) => Math.sign(pan))).to.eql([0, -1, 1]);
  });

  it("goes on when the body that a sound follows is destroyed", async () => {
    const { game, audio, day, world } = await start(stage());
    const body = world.addBody({ x: 1, y: 2 });
    const voice = audio.play(day, { position: body });
    body.destroy();
    game.step(2);
    expect(voice.isPlaying).to.equal(true);
  });

  it("gives way at the voice limit: oldest first, loops last, and never the music", async () => {
    const { audio, hit, day, night } = await start(stage(), { audio: { max_voices: 3 } });
    const voices = [
      audio.playMusic(day),
      audio.play(night, { loop: true }),
      ...[1, 2, 3].map(() => audio.play(hit)),
      audio.play(hit, { priority: -1 }),
    ];
    expect(voices.map((voice) => Number(voice.isPlaying)).join("")).to.equal("110110");
  });

  it("holds one sound to its own limit", async () => {
    const { audio, hit, day } = await start(stage());
    const voices = [audio.play(day), ...[1, 2, 3].map(() => audio.play(hit, { limit: 2 }))];
    expect(voices.map((voice) => Number(voice.isPlaying)).join("")).to.equal("1011");
  });

  it("keeps a voice's place through a pause and a change of pitch, and wraps it in a loop", async () => {
    const { game, audio, day } = await start(stage());
    game.step();
    const voice = audio.play(day, { loop: true });
    game.step(30);
    voice.pause();
    game.step(100);
    voice.resume();
    voice.pitch = 2;
    game.step(60);
    expect(voice.time).to.be.closeTo((0.5 + 2) % 2, 1e-9);
  });

  it("ends a scene's sounds with it, but for the game's own and those that outlive it", async () => {
    const { game, audio, hit, day, night } = await start(stage());
    audio.play(day, { loop: true });
    audio.playMusic(day);
    audio.play(hit, { outlivesScene: true });
    game.audio.play(night);
    await change(game, "replace", defineScene({}));
    expect(sounding(game)).to.eql(["hit.wav", "night.wav"]);
  });

  it("plays on without a break when the next scene has the same music", async () => {
    const { game, scene } = await start(stage(({ audio, assets }) => void audio.playMusic(assets.day)));
    await change(game, "replace", scene);
    expect(game.audio.played).to.have.length(1);
    expect(sounding(game)).to.eql(["day.wav"]);
  });

  it("brings a scene's music back when the one pushed over it ends, unless the game had stopped it", async () => {
    const { game, audio, day } = await start(stage());
    const menu = stage(({ audio, assets }) => void audio.playMusic(assets.night, { fade: 0.5 }));
    const visitMenu = async () => {
      await change(game, "push", menu.scene);
      game.step(31);
      expect(sounding(game)).to.eql(["night.wav"]);
      await change(game, "pop");
      game.step(31);
      return sounding(game);
    };
    audio.playMusic(day);
    expect(await visitMenu()).to.eql(["day.wav"]);
    audio.playMusic(day).stop();
    expect(await visitMenu()).to.eql([]);
  });

  it("plays nothing twice when ticks are simulated again, and the game can still stop its loop", async () => {
    const tick = ({ audio, assets }, state) => {
      if (++state.ticks === 2) state.engine = audio.play(assets.day, { loop: true });
      if (state.ticks === 3) audio.play(assets.hit);
      if (state.ticks === 60) state.engine.stop();
    };
    const { game } = await start(stage(() => ({ ticks: 0, engine: null }), { tick }));
    const snapshot = game.snapshot();
    game.step(5);
    game.restore(snapshot);
    for (let tick = 0; tick < 5; tick++) game.simulation.tick({}, "rerun");
    game.step(60);
    expect(game.audio.played.map(({ name }) => name)).to.eql(["day.wav", "hit.wav"]);
    expect(sounding(game)).to.eql([]);
  });

  it("stops a loop from a future that a restore has abandoned, and keeps one from before", async () => {
    const { game, audio, day, night } = await start(stage());
    audio.play(day, { loop: true });
    const snapshot = game.snapshot();
    game.step();
    audio.play(night, { loop: true });
    game.step(5);
    game.restore(snapshot);
    game.step();
    expect(sounding(game)).to.eql(["day.wav"]);
  });

  it("refuses what is not a loaded sound, and options out of range, without playing", async () => {
    const { game, audio, hit } = await start(stage());
    for (const wrong of [undefined, ASSETS.hit, "hit.wav"]) expect(() => audio.play(wrong)).to.throw("a loaded sound");
    for (const options of [
      { volume: -1 },
      { pitch: 0 },
      { pan: NaN },
      { bus: "musik" },
      { delay: -1 },
      { position: {} },
    ]) {
      expect(() => audio.play(hit, options))
        .to.throw(Object.keys(options)[0])
        .with.property("code", "INVALID_ARGUMENT");
    }
    expect(() => audio.play(hit, { volum: 1 })).to.throw('Did you mean "volume"?');
    expect(() => audio.playMusic(hit, { fadeIn: 1 })).to.throw('audio.playMusic() has no option "fadeIn"');
    expect(game.audio.played).to.eql([]);
  });

  it("records a sound with the volumes of its buses, less those of scenes that have ended", async () => {
    const { game, audio, hit } = await start(stage(), { audio: { music_volume: 0.5 } });
    addBus(audio, "stingers", { parent: "music", volume: 0.5 });
    await change(game, "push", stage((context) => mixBus(context.audio, "master", { volume: 0.1 })).scene);
    audio.play(hit, { bus: "stingers" });
    await change(game, "pop");
    audio.play(hit, { bus: "stingers" });
    expect(game.audio.played.map(({ bus, volume }) => [bus, volume])).to.eql([
      ["stingers", 0.025],
      ["stingers", 0.25],
    ]);
    expect(webAudio(audio)).to.equal(undefined);
  });

  it("names the mistake in a bus or a mix", async () => {
    const { audio, hit } = await start(stage());
    addBus(audio, "speech");
    expect(() => audio.play(hit, { bus: "speach" })).to.throw('Did you mean "speech"?');
    expect(() => addBus(audio, "speech", { parent: "music" })).to.throw("another parent");
    expect(() => addBus(audio, "music")).to.throw("mixBus");
    expect(() => mixBus(audio, "speech", { ducks: { sound: 0.5 } })).to.throw("duck itself");
    expect(() => mixBus(audio, "music", { lowpass: NaN })).to.throw("lowpass");
    expect(() => mixBus(audio, "music", { lowPass: 1 })).to.throw('"lowpass"');
    expect(() => sound([])).to.throw("one or more");
  });

  it("plays paused music again when it is asked for again", async () => {
    const { audio, day } = await start(stage());
    audio.playMusic(day).pause();
    expect(audio.playMusic(day).isPlaying).to.equal(true);
  });

  it("ends a loop with the entity whose setup started it, and lets its effects play out", async () => {
    const bee = { setup: ({ audio, assets }) => void [audio.play(assets.day, { loop: true }), audio.play(assets.hit)] };
    const { game } = await start(
      stage(({ entities }) => void entities.add(bee), {
        tick: ({ entities, time }) => void (time.ticks === 5 && entities.remove(bee)),
      }),
    );
    game.step(2);
    expect(sounding(game)).to.eql(["day.wav", "hit.wav"]);
    game.step(8);
    expect(sounding(game)).to.eql(["hit.wav"]);
  });

  it("has a level's buses and mix again when a fresh game loads its save", async () => {
    const level = defineScene({
      assets: ASSETS,
      setup({ audio, assets }) {
        addBus(audio, "cave", { volume: 0.5, lowpass: Infinity });
        addBus(audio, "drips", { parent: "cave" });
        addBus(audio, "cave", { volume: 0.5, ducks: { music: 0.5 } });
        mixBus(audio, "sound", { volume: 0.5, lowpass: Infinity });
        return { drip: audio.play(assets.day, { bus: "drips", loop: true }) };
      },
    });
    const [first, second] = [
      await onDisk(FILES, { registry: { level } }),
      await onDisk(FILES, { registry: { level } }),
    ];
    await change(first.game, "push", level);
    await loadGame(second.game, await saveGame(first.game));
    expect(second.game.audio.played.at(-1)).to.include({ bus: "drips", volume: 0.25 });
  });
});
