import type { BehaviourDef, BodyId } from "./generated/types.js";

type Settings = Required<BehaviourDef>;
/** A kind, the settings that it needs, and those that it may have. */
type Kind<Name extends Settings["kind"], Needs = unknown, May extends keyof Settings = never> = {
  kind: Name;
} & Needs &
  Partial<Pick<Settings, May>>;
type Has<Key extends keyof Settings> = Pick<Settings, Key>;

/** docs/steering.md describes each. A length that is left out follows the body's size. */
export type Behaviour =
  | Kind<"seek", Has<"target">>
  | Kind<"flee", Has<"threat">, "range">
  | Kind<"arrive", Has<"target">, "ease">
  | Kind<"pursue", { target: BodyId }, "horizon">
  | Kind<"evade", { threat: BodyId }, "range" | "horizon">
  | Kind<"offsetPursuit", Has<"leader">, "offset">
  | Kind<"interpose", Has<"first" | "second">, "share">
  | Kind<"hide", { threat: BodyId }, "range" | "margin" | "layers">
  | Kind<"wander", unknown, "turnRate" | "period">
  | Kind<"matchVelocity", { target?: BodyId }, "velocity">
  | Kind<"flock", unknown, "range" | "weights" | "layers">
  | Kind<"followPath", Has<"path">, "mode" | "lookAhead">
  | Kind<"followFlow", Has<"vectors" | "columns">, "origin" | "cellSize">
  | Kind<"joinFormation", Has<"leader">>
  | Kind<"force", Has<"acceleration">>
  | Kind<"stayOnPath", Has<"path">, "mode" | "halfWidth" | "horizon">
  | Kind<"avoidWalls", unknown, "horizon" | "margin">
  | Kind<"avoidCollisions", unknown, "horizon" | "margin" | "layers">
  | Kind<"giveWay">
  | Kind<"leadFormation", unknown, "shape" | "spacing" | "slots" | "slack" | "slowest">
  | Kind<"align", { target?: BodyId }, "heading" | "turnRate" | "ease">
  | Kind<"face", Has<"target">>
  | Kind<"lookWhereGoing">
  | Kind<"tank", unknown, "tolerance">
  | Kind<"car", unknown, "turningRadius">
  | Kind<"jump", Has<"target">, "speed" | "arc" | "height">
  | Kind<"shoot", { target: BodyId }, "speed">;
