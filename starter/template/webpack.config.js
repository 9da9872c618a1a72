import { LiveEditingPlugin } from "sprocket2d/webpack";

export default (_, { mode }) => ({
  entry: "./src/main.ts",
  devtool: mode === "development" && "cheap-module-source-map",
  output: {
    clean: true,
    copy: [
      "public",
      // The engine and the libraries in it ask that their licenses go wherever they do.
      { from: "node_modules/sprocket2d/LICENSE", to: "licenses" },
      { from: "node_modules/sprocket2d/dist/THIRD-PARTY-LICENSES.md", to: "licenses" },
    ],
  },
  resolve: { extensionAlias: { ".js": [".ts", ".js"] } },
  module: { rules: [{ test: /\.ts$/, loader: "ts-loader" }] },
  // Under `npm start`, an edit goes into the running game, which keeps its state.
  plugins: [new LiveEditingPlugin()],
  performance: { hints: false },
  stats: "minimal",
  devServer: {
    host: "127.0.0.1",
    // These isolate the page, which physics on several threads needs.
    headers: {
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    },
    // The engine shows errors at run time itself.
    client: { overlay: { runtimeErrors: false } },
  },
});
