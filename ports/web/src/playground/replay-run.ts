import type { Replay } from "../index.js";
import { Picture } from "./picture.js";
import { WorldRun } from "./world-run.js";

/** Its ticks count from the replay's first. */
export class ReplayRun extends WorldRun {
  readonly isLive = false;
  readonly lastTick: number;

  constructor(
    title: string,
    private readonly replay: Replay,
  ) {
    super(title, replay.world, new Picture(replay.world, replay.names));
    this.lastTick = replay.lastTick - replay.firstTick;
  }

  dispose(): void {
    this.replay.dispose();
  }

  protected seek(tick: number): void {
    const { replay } = this;
    const wanted = replay.firstTick + tick;
    if (wanted === replay.tick + 1) this.timeTick(() => replay.step());
    if (wanted === replay.tick) return;
    try {
      replay.seek(wanted);
    } catch (error) {
      this.onFailure(error);
    }
  }
}
