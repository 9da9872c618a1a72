export type { Audio } from "./audio.js";
export { sound, type SoundOptions, type SoundSource } from "./load-sound.js";
export { addBus, type BusOptions, mixBus, type MixOptions, type WebAudio, webAudio } from "./mixing/mix.js";
export type { AudioBus, MusicOptions, PlayedSound, VoiceOptions } from "./options.js";
export type { Sound } from "./sound.js";
export type { Voice } from "./voice.js";
