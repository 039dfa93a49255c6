import * as c from "../engine/generated/calls.js";
import type { Marker, Scene } from "../index.js";
import { type Action, History } from "./history.js";
import { Picture } from "./picture.js";
import { WorldRun } from "./world-run.js";

/** A scene that goes on for as long as it is watched, and that the visitor can act on. */
export class LiveRun extends WorldRun {
  readonly isLive = true;
  /** Called after each action. */
  onAct = () => {};
  private readonly history: History;

  constructor(
    title: string,
    readonly scene: Scene,
    markers: Marker[] = [],
  ) {
    const colours = c.tileColours(scene.handle.module, scene.handle.address, 16);
    super(title, scene.world, new Picture(scene.world, scene.names, colours, markers));
    this.history = new History(scene.world, () => this.timeTick(() => scene.step()));
  }

  get lastTick(): number {
    return this.history.lastTick;
  }

  act(action: Action): void {
    try {
      this.history.act(action);
      this.onAct();
    } catch (error) {
      this.onFailure(error);
    }
  }

  dispose(): void {
    this.scene.dispose();
  }

  protected seek(tick: number): void {
    this.history.seek(tick);
  }
}
