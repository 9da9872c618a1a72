// What a save keeps of input: the seats, and the actions and contexts that earlier code has defined.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is inferred from its definition. */

import * as v from "valibot";
import { Catalog } from "../input/catalog.js";
import type { InputSystem } from "../input/input-system.js";
import type { SavedSeat } from "../input/seat.js";
import { checked } from "./file/document.js";

const MAX_SEATS = 16;

function inputSchema() {
  const numbers = <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, v.number()])) as Record<Name, ReturnType<typeof v.number>>;
  const point = v.looseObject(numbers("x", "y"));
  const record = v.object({
    action: v.string(),
    ...numbers("level", "x", "y", "pressedAt", "releasedAt", "bufferedAt"),
  });
  const state = v.looseObject({ tick: v.number(), pointer: point, touches: v.array(point), records: v.array(record) });
  const contexts = v.array(v.object({ name: v.string(), owner: v.number() }));
  const seat = v.object({ state, contexts, isPresent: v.boolean(), brought: v.optional(v.string()) });
  const table = v.record(v.string(), v.unknown());
  return v.object({
    seats: v.pipe(v.array(seat), v.minLength(1), v.maxLength(MAX_SEATS)),
    actions: table,
    localActions: table,
    contexts: table,
    keys: v.array(v.string()),
  });
}

export type SavedInput = v.InferOutput<ReturnType<typeof inputSchema>>;

export function saveInput(input: InputSystem): object {
  const { catalog } = input;
  const actions = (areLocal: boolean): object => {
    const names = catalog.ownActions.filter((action) => catalog.localActions.has(action) === areLocal);
    return Object.fromEntries(names.map((action) => [action, catalog.actions.get(action)]));
  };
  return {
    seats: input.saveSeats().map((seat) => ({ ...seat, capture: undefined })),
    actions: actions(false),
    localActions: actions(true),
    contexts: Object.fromEntries(catalog.contextNames().map((name) => [name, catalog.context(name)])),
    keys: input.keysDown,
  };
}

/** What the game has defined itself stays as it is. */
function define(catalog: Catalog, saved: SavedInput, sceneActions: readonly object[]): void {
  for (const actions of [...sceneActions, saved.actions]) catalog.registerActions(actions);
  catalog.registerActions(saved.localActions, true);
  const known = catalog.contextNames();
  catalog.registerContexts(
    Object.fromEntries(Object.entries(saved.contexts).filter(([name]) => !known.includes(name))),
  );
}

/** Tries it all on a catalog of its own, so that `restoreInput` cannot fail. */
export function checkInput(input: InputSystem, given: unknown, sceneActions: readonly object[]): SavedInput {
  const saved = checked(inputSchema(), given);
  const trial = new Catalog(input.catalog.settings);
  define(trial, saved, sceneActions);
  for (const { name } of saved.seats.flatMap(({ contexts }) => contexts)) trial.context(name);
  return saved;
}

export function restoreInput(input: InputSystem, saved: SavedInput, sceneActions: readonly object[]): void {
  define(input.catalog, saved, sceneActions);
  input.restoreSeats(saved.seats as unknown as SavedSeat[]);
}

/** For a script, which has no hands: the keys and the pointer go to where they were. */
export function restoreDevices(input: InputSystem, { keys, seats: [{ state }] }: SavedInput): void {
  const { x, y } = state.pointer;
  input.releaseAll();
  input.sample();
  const { pointer } = input.players[0].state;
  if (state.pointer.isInside || x !== pointer.x || y !== pointer.y) input.feed({ type: "pointermove", x, y });
  if (!state.pointer.isInside) input.feed({ type: "pointerleave" });
  for (const code of keys) input.feed({ type: "keydown", code });
  input.sample();
}
