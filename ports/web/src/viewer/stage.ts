import { BodyLayer, bodyNear } from "./body-layer";
import { Camera } from "./camera";
import { append, appendCanvas } from "./dom";
import { type Drag, listenForGestures } from "./gestures";
import { LevelLayer } from "./level-layer";
import { type Frame, type Point, Progress, type Timeline } from "./model";

/** How many pixels the pointer may miss a body by. */
const pickSlop = 8;

/** Lets the pointer act on what is shown. Points are in the scene's units. */
export interface Tool {
  grab?(at: Point): Drag | undefined;
  /** In place of following the body there. */
  tap?(at: Point): void;
  /** Over the bodies, in pixels. */
  draw?(context: CanvasRenderingContext2D, camera: Camera): void;
}

/** A view of a level and its bodies that can be panned and zoomed. It knows nothing of time: show it any frame. */
export class Stage {
  readonly camera: Camera;
  tool: Tool = {};
  private readonly context: CanvasRenderingContext2D;
  private readonly levelLayer: LevelLayer;
  private readonly bodyLayer: BodyLayer;
  private readonly label: HTMLElement;
  private frame?: Frame;
  private pointer?: Point;
  private followed?: number;
  private fitted = true;
  private requested = false;

  constructor(
    parent: HTMLElement,
    private readonly timeline: Timeline,
  ) {
    const { bounds, gravity } = timeline;
    const { level } = timeline.frameAt(0);
    const element = append(parent, "div", { className: "stage" });
    // The rows of a map always go down the screen.
    this.camera = new Camera(gravity[1] < 0 && level.columns === 0 ? -1 : 1);
    this.levelLayer = new LevelLayer(appendCanvas(element), level);
    this.context = appendCanvas(element);
    this.bodyLayer = new BodyLayer(this.context, bounds);
    this.label = append(element, "div", { className: "label", hidden: true });

    const resize = () => {
      Object.assign(this.camera, { width: element.clientWidth || 1, height: element.clientHeight || 1 });
      if (this.fitted) this.camera.fit(bounds);
      this.draw();
    };
    resize();
    new ResizeObserver(resize).observe(element);
    listenForGestures(element, {
      grab: (at) => this.grab(at),
      pan: (right, down) => this.pan(right, down),
      zoom: (factor, at) => this.zoom(factor, at),
      hover: (at) => {
        this.pointer = at;
        this.requestDraw();
      },
      tap: (at) => {
        if (this.tool.tap) this.tool.tap(this.camera.toScene(at));
        else this.follow(this.bodyAt(at));
      },
    });
  }

  show(frame: Frame): void {
    this.frame = frame;
    this.draw();
  }

  pan(right: number, down: number): void {
    this.camera.pan(right, down);
    this.fitted = false;
    this.follow(undefined);
  }

  zoom(factor: number, at?: Point): void {
    this.camera.zoom(factor, at);
    this.fitted = false;
    this.requestDraw();
  }

  /** Centres a point, `zoom` times as large as when everything fits. */
  lookAt([x, y]: Point, zoom: number): void {
    this.fit();
    Object.assign(this.camera, { x, y });
    this.zoom(zoom);
  }

  fit(): void {
    this.camera.fit(this.timeline.bounds);
    this.fitted = true;
    this.follow(undefined);
  }

  /** Keeps a body labelled and, once zoomed in, in the middle of the view. */
  follow(body: number | undefined): void {
    this.followed = body;
    this.requestDraw();
  }

  private grab(pixel: Point): Drag | undefined {
    const drag = this.tool.grab?.(this.camera.toScene(pixel));
    if (!drag) return undefined;
    const move = (at: Point) => {
      drag.move(this.camera.toScene(at));
      this.requestDraw();
    };
    return { move, drop: () => drag.drop?.() };
  }

  private bodyAt(pixel: Point | undefined): number | undefined {
    return pixel && this.frame && bodyNear(this.frame, this.camera.toScene(pixel), pickSlop / this.camera.scale);
  }

  private requestDraw(): void {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame(() => this.requested && this.draw());
  }

  private draw(): void {
    this.requested = false;
    const { camera, frame } = this;
    if (!frame) return;
    const followed = (this.followed ?? Infinity) < frame.bodies.length ? this.followed : undefined;
    if (followed !== undefined && !this.fitted) Object.assign(camera, { x: frame.x[followed], y: frame.y[followed] });
    this.levelLayer.draw(frame.level, camera);
    this.bodyLayer.draw(frame, camera);
    this.tool.draw?.(this.context, camera);

    const focus = this.bodyAt(this.pointer) ?? followed;
    this.label.hidden = focus === undefined;
    if (focus === undefined) return;
    this.bodyLayer.drawFocus(frame, focus, this.timeline.pathOf(focus), camera);
    this.label.textContent = describe(frame, focus);
    const [x, y] = camera.toPixel([frame.x[focus], frame.y[focus]]);
    const left = Math.min(x + 18, camera.width - this.label.offsetWidth - 4);
    const top = Math.min(y + 18, camera.height - this.label.offsetHeight - 4);
    this.label.style.translate = `${Math.max(left, 4)}px ${Math.max(top, 4)}px`;
  }
}

function describe(frame: Frame, index: number): string {
  const pair = (x: number, y: number) => `${x.toFixed(1)}, ${y.toFixed(1)}`;
  const heading = Math.atan2(Math.sin(frame.heading[index]), Math.cos(frame.heading[index]));
  const lines = [
    frame.bodies[index].name || `body ${index}`,
    `at ${pair(frame.x[index], frame.y[index])}, heading ${Math.round((heading * 180) / Math.PI)}°`,
  ];
  if (frame.progress[index] !== Progress.noGoal) {
    const verb = ["", "bound for", "arrived at", "stuck short of"][frame.progress[index]];
    lines.push(`${verb} ${pair(frame.goalX[index], frame.goalY[index])}`);
  }
  return lines.join("\n");
}
