// The server's process. It answers its parent's calls.

import { startServer } from "sprocket2d/server";

const server = await startServer({ port: 0, logLevel: "error" });
const CALLS = {
  usage: async () => ({
    ...(await (await fetch(`${server.url}/health`)).json()),
    ...process.cpuUsage(),
    time: performance.now(),
  }),
};

process.on("message", async ([name, ...given]) => process.send(await CALLS[name](...given)));
process.send(server.url);
process.on("disconnect", () => process.exit());
