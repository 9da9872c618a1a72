#!/usr/bin/env node
// The `sprocket2d` command.

import { relative } from "node:path";
import { parseArgs } from "node:util";
import { createProject } from "./create.js";
import { manifest } from "./engine.js";
import { Refusal } from "./refusal.js";
import { serve, SERVE_OPTIONS } from "./serve.js";

const USAGE = `Usage: sprocket2d create <folder> [--online]
       sprocket2d serve [options]

create writes a small working game into a new or empty folder. "." is the current one.

  --online                 Make it a game for several players over a network

serve runs the server for online play.

  --port <number>          2567 by default, or PORT
  --host <address>         127.0.0.1 by default, which only this machine can reach
  --origin <url>           A site whose pages may connect, or "*". Repeat it for more
  --redis <url>            Share rooms with other processes
  --public-address <host>  Where clients reach this very process, if there are several
  --game <module>          Run this game in every room, as the referee
  --log-level <level>      trace, debug, info, warn, error or silent

  -h, --help     Show this
  -v, --version  Show Sprocket's version`;

const OPTIONS = { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } };
const COMMAND_OPTIONS = { create: { online: { type: "boolean" } }, serve: SERVE_OPTIONS };

function misuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    return parseArgs({ options: { ...OPTIONS, ...COMMAND_OPTIONS.create, ...SERVE_OPTIONS }, allowPositionals: true });
  } catch ({ message }) {
    misuse(message);
  }
}

/** A path as it must be typed in a shell. */
function typed(path) {
  if (path.startsWith("-")) path = `./${path}`;
  if (process.platform === "win32") return /^[\w.\\/:-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", `'\\''`)}'`;
}

function create([folder, ...extra], options) {
  if (!folder?.trim()) misuse("Give the folder to create, such as my-game.");
  if (extra.length > 0) misuse("Give one folder. Put quotes around a name that has spaces.");

  try {
    const { title, path } = createProject(folder, options);
    const steps = [...(relative(".", path) ? [`cd ${typed(folder)}`] : []), "npm install", "npm start"];
    console.log(`Created ${title} in ${path}. To play it:\n\n  ${steps.join("\n  ")}\n`);
  } catch (error) {
    // The system's own messages, such as for a folder that may not be written, name the path and the cause.
    if (!(error instanceof Refusal || error.syscall)) throw error;
    console.error(`No game was created. ${error.message}`);
    process.exitCode = 1;
  }
}

async function runServer(extra, options) {
  if (extra.length > 0) misuse(`serve takes only options, and not "${extra[0]}".`);
  try {
    await serve(options);
  } catch (error) {
    if (!(error instanceof Refusal || error.name === "SprocketError")) throw error;
    console.error(`The server was not started. ${error.message}`);
    process.exit(1);
  }
}

async function run([command, ...rest], options) {
  if (!Object.hasOwn(COMMAND_OPTIONS, command)) misuse(command ? `"${command}" is not a command.` : "Give a command.");
  const stray = Object.keys(options).find((name) => !(name in COMMAND_OPTIONS[command]));
  if (stray) misuse(`--${stray} is not an option of ${command}.`);
  await (command === "create" ? create : runServer)(rest, options);
}

const { values, positionals } = readArguments();
if (values.help) console.log(USAGE);
else if (values.version) console.log(manifest.version);
else await run(positionals, values);
