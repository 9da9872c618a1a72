// `sprocket2d serve`, as the built package runs it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "chai";
import { createGame, defineScene } from "sprocket2d";
import { playOnline } from "sprocket2d/online";
import { buildPackage } from "../../tools/build/package.js";
import { fromRoot, ROOT } from "../../tools/paths.js";
import { exec, packedProject, sprocket2d, startServer, temporaryFolder } from "../support/projects.js";

const scene = defineScene({ name: "count", setup: () => ({ ticks: 0 }), tick: (_, state) => state.ticks++ });

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function until(isSo) {
  while (!(await isSo())) await sleep(50);
}

describe("sprocket2d serve", function () {
  this.timeout(180_000);
  const cleanups = [];
  before(buildPackage);
  afterEach(async () => {
    for (const cleanUp of cleanups.splice(0).reverse()) await cleanUp();
  });

  async function serve(...args) {
    const server = await startServer(ROOT, ["starter/cli.js", "serve", ...args], /Serving matches at (\S+)\n/);
    cleanups.push(() => server.stop("SIGKILL"));
    return { ...server, health: async () => (await fetch(`${server.address}/health`)).json() };
  }

  async function startRedis(port) {
    const redis = spawn("redis-server", ["--bind", "127.0.0.1", "--port", port, "--save", ""], {
      cwd: temporaryFolder(),
    });
    const stop = () => redis.kill("SIGKILL") && once(redis, "exit");
    cleanups.push(stop);
    await new Promise((resolve, reject) => {
      redis.on("error", (cause) => reject(new Error("This test needs redis-server on PATH.", { cause })));
      redis.stdout.on("data", (text) => /Ready to accept/.test(text) && resolve());
    });
    return { stop };
  }

  async function play({ address }, room) {
    const game = await createGame({ logLevel: "silent" });
    cleanups.push(() => game.destroy());
    const match = await playOnline(game, { server: address, scene, players: 2, room });
    const hashes = new Map();
    match.onConfirmed((tick, hash) => hashes.set(tick, hash));
    game.start();
    return { game, match, hashes };
  }

  /** Waits for a hash that both confirm from now on. */
  async function expectPlaying(first, second) {
    const tick = 30 * Math.ceil(first.game.ticks / 30) + 30;
    await until(() => first.hashes.has(tick) && second.hashes.has(tick));
    expect(first.hashes.get(tick)).to.equal(second.hashes.get(tick));
  }

  it("shares rooms through Redis, and one process plays on when the other is killed, and when Redis is", async () => {
    const redisPort = await freePort();
    const redis = await startRedis(redisPort);
    const servers = [];
    while (servers.length < 2) {
      const port = await freePort();
      servers.push(
        await serve(`--port=${port}`, `--redis=redis://127.0.0.1:${redisPort}`, `--public-address=127.0.0.1:${port}`),
      );
    }
    const [survivor, victim] = servers;

    // Each pair asks a different process each, and rooms are made until both processes have one.
    const pairs = new Map();
    while (pairs.size < 2) {
      const { rooms } = await survivor.health();
      const maker = await play(survivor);
      const pair = [maker, await play(victim, maker.match.room)];
      pairs.set((await survivor.health()).rooms > rooms ? survivor : victim, pair);
      await expectPlaying(...pair);
    }

    await victim.stop("SIGKILL");
    await expectPlaying(...pairs.get(survivor));
    await until(() => pairs.get(victim).every(({ match }) => match.status !== "playing"));
    const newcomer = await play(survivor);
    const guest = await play(survivor, newcomer.match.room);
    await expectPlaying(newcomer, guest);
    await guest.match.leave();

    const untilStatus = (wanted) => until(async () => (await survivor.health()).status === wanted);
    await redis.stop();
    await untilStatus("no-redis");
    expect((await play(survivor).catch((error) => error)).message).to.include("takes no players just now");
    await expectPlaying(...pairs.get(survivor));
    const emptyRedis = await startRedis(redisPort);
    await untilStatus("ok");
    await expectPlaying(newcomer, await play(survivor, newcomer.match.room));

    await emptyRedis.stop();
    await untilStatus("no-redis");
    const ended = new Promise((resolve) => newcomer.match.onEnd(resolve));
    expect([await survivor.stop(), (await ended).code]).to.eql([[0, null], "shutdown"]);
  });

  it("referees a game module, and tells the players when it is stopped", async () => {
    const module = fromRoot("build/referee.mjs");
    const options = '{ name: "count", setup: () => ({ ticks: 0 }), tick: (_, state) => state.ticks++ }';
    const onEnd = "(game) => console.log(`The result: ${game.scenes.stateOf(scene).ticks}`)";
    writeFileSync(
      module,
      `import { defineScene } from "sprocket2d"; const scene = defineScene(${options}); export default { scene, onEnd: ${onEnd} };`,
    );
    const server = await serve("--port=0", `--game=${module}`);
    const { match, hashes } = await play(server);
    await until(() => hashes.has(60));
    const ended = new Promise((resolve) => match.onEnd(resolve));
    expect([await server.stop(), (await ended).code]).to.eql([[0, null], "shutdown"]);
    expect(Number(server.output().match(/The result: (\d+)/)[1])).to.be.at.least(60);
  });

  it("says what is wrong: its packages, a port, a module, an option or Redis", async () => {
    const failureOf = (running) =>
      running.then(
        () => expect.fail("It started."),
        ({ message }) => message,
      );
    const run = (...args) => failureOf(exec(ROOT, process.execPath, "starter/cli.js", "serve", ...args));
    const { address } = await serve("--port=0");
    expect(await failureOf(sprocket2d(await packedProject(), "serve"))).to.include("npm install @colyseus/core");
    expect(await run(`--port=${new URL(address).port}`)).to.include("the port is in use");
    expect(await run("--port=http")).to.include("port must be");
    expect(await run("--online")).to.include("not an option of serve");
    expect(await run(`--game=${join(temporaryFolder(), "none.js")}`)).to.include("could not be imported");
    expect(await run("--port=0", `--redis=redis://127.0.0.1:${await freePort()}`)).to.include(
      "Redis cannot be reached",
    );
  });
});
