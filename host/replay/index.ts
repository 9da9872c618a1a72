export { DesyncError } from "./desync.js";
export { type RewindHistoryOptions, keepHistory, type RewindHistory } from "./history.js";
export { playReplay, type PlayReplayOptions, type ReplayPlayback } from "./playback.js";
export { type ReplayRecording, type RecordReplayOptions, recordReplay } from "./recording.js";
export { readReplay, type Replay } from "./file/replay-file.js";
export { syncTest } from "./sync-test.js";
