// For `npm start`: webpack.config.js, with a match server beside it at /play.

import { startServer } from "sprocket2d/server";
import configFor from "./webpack.config.js";

export default async (...given) => {
  const config = configFor(...given);
  const { url } = await startServer({ port: 0 });
  const proxy = [{ context: "/play/", target: url, ws: true, pathRewrite: { "^/play": "" } }];
  return { ...config, devServer: { ...config.devServer, proxy } };
};
