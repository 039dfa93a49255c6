import { append } from "./dom";
import { type Frame, Progress, type Timeline } from "./model";
import { Stage } from "./stage";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const keyHelp = `Space: play or pause
, and . : one tick; with Shift, one second
[ and ] : speed
Home and End: first and last tick
Arrows or drag: pan
+ and -, wheel or pinch: zoom
F: fit
Click a body: follow it`;

/** A stage with the controls to play a timeline on it. */
export class Player {
  readonly stage: Stage;
  readonly header: HTMLElement;
  /** Called after each frame is shown. */
  onShow = () => {};
  private readonly root: HTMLElement;
  private readonly closing = new AbortController();
  private readonly summary: HTMLElement;
  private readonly toggle: HTMLButtonElement;
  private readonly scrubber: HTMLInputElement;
  private readonly clock: HTMLElement;
  private readonly speed: HTMLSelectElement;
  private tick = 0;
  /** The pending animation frame, while playing. */
  private animation?: number;

  constructor(
    parent: HTMLElement,
    private readonly timeline: Timeline,
  ) {
    const root = append(parent, "div", { className: "player" });
    const header = append(root, "header");
    this.root = root;
    this.header = header;
    append(header, "h1", { textContent: timeline.title });
    this.summary = append(header, "span", { className: "summary" });
    const help = append(header, "details");
    append(help, "summary", { textContent: "Keys" });
    append(help, "div", { className: "label", textContent: keyHelp });
    this.stage = new Stage(root, timeline);

    const bar = append(root, "footer");
    this.toggle = append(bar, "button", { className: "toggle", onclick: () => this.playOrPause() });
    this.scrubber = append(bar, "input", { type: "range", min: "0", ariaLabel: "Tick" });
    this.scrubber.oninput = () => this.pauseAt(this.scrubber.valueAsNumber);
    this.clock = append(bar, "span", { className: "clock" });
    this.speed = append(bar, "select", { ariaLabel: "Speed" });
    for (const speed of speeds) append(this.speed, "option", { textContent: `${speed}×`, selected: speed === 1 });
    append(bar, "button", { textContent: "Fit", onclick: () => this.stage.fit() });

    addEventListener("keydown", (event) => this.onKey(event), { signal: this.closing.signal });
    this.pauseAt(0);
  }

  get isPlaying(): boolean {
    return this.animation !== undefined;
  }

  /** Stops it and takes it off the page. */
  close(): void {
    if (this.animation !== undefined) cancelAnimationFrame(this.animation);
    this.closing.abort();
    this.root.remove();
  }

  play(): void {
    const { isLive } = this.timeline;
    this.pauseAt(isLive || this.tick < this.timeline.lastTick ? this.tick : 0);
    this.toggle.ariaLabel = "Pause";
    let last: number | undefined;
    const advance = (now: number) => {
      // A hidden tab gets no frames, and should not leap ahead on return. A live run that cannot keep up slows down.
      const seconds = Math.min((now - (last ?? now)) / 1000, isLive ? 0.05 : 0.25);
      last = now;
      this.animation = requestAnimationFrame(advance);
      const tick = this.tick + seconds * this.timeline.tickRate * speeds[this.speed.selectedIndex];
      if (isLive || tick < this.timeline.lastTick) this.show(tick);
      else this.pauseAt(tick);
    };
    this.animation = requestAnimationFrame(advance);
  }

  pauseAt(tick: number): void {
    if (this.animation !== undefined) cancelAnimationFrame(this.animation);
    this.animation = undefined;
    this.toggle.ariaLabel = "Play";
    const { isLive, lastTick, tickRate } = this.timeline;
    this.show(Math.min(Math.max(Math.round(tick), 0), isLive ? lastTick + 60 * tickRate : lastTick));
  }

  private playOrPause(): void {
    if (this.isPlaying) this.pauseAt(this.tick);
    else this.play();
  }

  private show(tick: number): void {
    this.tick = tick;
    const frame = this.timeline.frameAt(tick);
    const { lastTick, tickRate } = this.timeline;
    this.scrubber.max = `${lastTick}`;
    this.scrubber.valueAsNumber = tick;
    this.scrubber.style.setProperty("--played", `${(100 * tick) / (lastTick || 1)}%`);
    // Padded, so that the scrubber keeps its length under the pointer.
    const text = (at: number) => `${(at / tickRate).toFixed(1)} s · tick ${Math.floor(at)}`;
    this.clock.textContent = text(tick).padStart(text(lastTick).length);
    this.summary.textContent = summarize(frame);
    this.stage.show(frame);
    this.onShow();
  }

  private onKey(event: KeyboardEvent): void {
    const { stage, speed, timeline, tick } = this;
    const changeSpeed = (by: number) => {
      speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speeds.length - 1);
    };
    const actions: Record<string, (() => void) | undefined> = {
      " ": () => this.playOrPause(),
      ",": () => this.pauseAt(tick - 1),
      ".": () => this.pauseAt(tick + 1),
      "<": () => this.pauseAt(tick - timeline.tickRate),
      ">": () => this.pauseAt(tick + timeline.tickRate),
      "[": () => changeSpeed(-1),
      "]": () => changeSpeed(1),
      Home: () => this.pauseAt(0),
      End: () => this.pauseAt(timeline.lastTick),
      ArrowLeft: () => stage.pan(60, 0),
      ArrowRight: () => stage.pan(-60, 0),
      ArrowUp: () => stage.pan(0, 60),
      ArrowDown: () => stage.pan(0, -60),
      "+": () => stage.zoom(1.25),
      "=": () => stage.zoom(1.25),
      "-": () => stage.zoom(0.8),
      f: () => stage.fit(),
      F: () => stage.fit(),
    };
    const action = actions[event.key];
    const forControl =
      event.key.startsWith("Arrow") && (event.target === this.scrubber || event.target instanceof HTMLSelectElement);
    if (!action || forControl || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

function summarize(frame: Frame): string {
  const counts = [0, 0, 0, 0];
  for (const progress of frame.progress) ++counts[progress];
  const count = (amount: number, noun: string) => (amount > 0 ? [`${amount.toLocaleString("en")} ${noun}`] : []);
  return [
    ...count(frame.bodies.length, frame.bodies.length === 1 ? "body" : "bodies"),
    ...count(counts[Progress.arrived], "arrived"),
    ...count(counts[Progress.stuck], "stuck"),
  ].join(" · ");
}
