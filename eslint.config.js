import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { architecture } from "./tools/lint/architecture.js";

/** What only host/platform may touch, so that the rest of the engine runs anywhere. */
const PLATFORM_GLOBALS = [
  "window",
  "document",
  "navigator",
  "location",
  "localStorage",
  "requestAnimationFrame",
  "process",
];

export default defineConfig(
  globalIgnores(["dist/", "build/", "host/core/generated/"]),
  js.configs.recommended,
  {
    plugins: { sprocket: { rules: { architecture } } },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.recommended],
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["host/**", "examples/**", "assembly/**"].map((folder) => `${folder}/*.ts`),
    rules: { "sprocket/architecture": "error" },
  },
  {
    files: ["host/**/*.ts"],
    // The inspector is a panel in the page, and no part of a game.
    ignores: ["host/platform/**", "host/inspector/**"],
    rules: {
      "no-restricted-globals": [
        "error",
        {
          globals: PLATFORM_GLOBALS.map((name) => ({ name, message: "Only host/platform may use it." })),
          checkGlobalObject: true,
        },
      ],
    },
  },
  {
    files: ["assembly/**/*.ts", "**/*.as.ts"],
    rules: {
      // AssemblyScript has one equality, and 64-bit integer literals.
      eqeqeq: "off",
      "no-loss-of-precision": "off",
    },
  },
  {
    // Tests and tools hand functions to pages, so their files hold code for both sides.
    files: ["**/*.{js,cjs,mjs}"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ["tools/wasm/*.js"], languageOptions: { globals: { i64_low: "readonly" } } },
  {
    files: ["test/**/*.js", "starter/*/test/*.js"],
    languageOptions: { globals: { ...globals.mocha, sprocket: "readonly", example: "readonly" } },
  },
);
