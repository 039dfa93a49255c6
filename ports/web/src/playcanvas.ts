// The entry point `fixstep/playcanvas`. It has all of `fixstep` too, so that the Editor needs one file.

export * from "./index.js";
export { FixstepAgent } from "./playcanvas/agent.js";
export { FixstepAlign } from "./playcanvas/align.js";
export { BodyResponse, FixstepBody } from "./playcanvas/body.js";
export { FixstepCharacter } from "./playcanvas/character.js";
export { Plane } from "./playcanvas/plane.js";
export { FixstepSensor } from "./playcanvas/sensor.js";
export { FixstepWall } from "./playcanvas/wall.js";
export { FixstepWorld } from "./playcanvas/world.js";
