export type { LoadedSave, SaveOptions } from "../game/state/save-options.js";
export type { SaveSource } from "./file/save-file.js";
export { loadGame } from "./load-game.js";
export { saveGame } from "./save-game.js";
export { loadWorld, type LoadWorldOptions, saveWorld, type SaveWorldOptions } from "./world-save.js";
export { createSaveSlots, type SaveSlots, type SaveSlotsOptions, type SlotInfo } from "./slots.js";
