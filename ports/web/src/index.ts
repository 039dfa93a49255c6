// The entry point `fixstep`.

export type { Bytes, Place, Target } from "./engine/adapters.js";
export type { Behaviour } from "./engine/behaviours.js";
export { FixedClock } from "./engine/clock.js";
export { type ErrorCode, FixstepError } from "./engine/errors.js";
export type { Inputs, PlayTick } from "./engine/game.js";
export type * from "./engine/generated/types.js";
export { slotOf } from "./engine/ids.js";
export { Interpolator } from "./engine/interpolator.js";
export { type Level, type Marker, openLevel } from "./engine/level.js";
export * as math from "./engine/math.js";
export { Random } from "./engine/random.js";
export { allLayers, box, capsule, circle, tilesFromRows } from "./engine/shapes.js";
export type { Snapshot } from "./engine/snapshot.js";
export { init, initSync, type ModuleSource } from "./engine/start.js";
export type { State } from "./engine/state.js";
export * as steer from "./engine/steer.js";
export { Timeline, type TimelineOptions } from "./engine/timeline.js";
export { type Hit, type Moved, type Route, World } from "./engine/world.js";
export { type Quaternion, yawDegrees } from "./engine/yaw.js";
export { bakeLevel, loadLevel } from "./readers/level.js";
export type { Read, ReadOptions } from "./readers/reading.js";
export { Recorder } from "./readers/recorder.js";
export { loadReplay, type Replay } from "./readers/replay.js";
export { loadScene, type Scene, type SceneOptions } from "./readers/scene.js";
export { initReaders } from "./readers/start.js";
export { SyncTest } from "./readers/sync-test.js";
