export {
  describeEvent,
  type EventHandlers,
  type GameEvent,
  type GameEventFields,
  type GameEventType,
  type KeyEventFields,
  matchEvent,
  type PointerEventFields,
  type RumbleOptions,
} from "../platform/events.js";
export type { ActionName, ActionState } from "./actions.js";
export type { Binding, Bindings, CompositeBinding } from "./bindings.js";
export {
  type BindingScope,
  type CaptureOptions,
  type PlayerControls,
  controlsOf,
  type SavedBindings,
} from "./controls/controls.js";
export type { Input } from "./input.js";
export type { Pointer, TouchPoint } from "./pointer.js";
export type { BuiltInAction, InputContextConfig, PlayerConfig } from "./settings.js";
export type { InputDevice } from "./sources.js";
export {
  addTouchControls,
  type TouchControl,
  type TouchControls,
  type TouchControlsOptions,
  type TouchImage,
  type TouchSkin,
  type TouchSource,
} from "./touch-controls.js";
export type { BindingConflict } from "./controls/conflicts.js";
