import type { Point } from "./model";

export interface Drag {
  move(at: Point): void;
  drop?(): void;
}

/** Points are pixels of the element. */
export interface GestureListener {
  /** May take over the drag that starts here, which then neither pans nor taps. */
  grab(at: Point): Drag | undefined;
  pan(right: number, down: number): void;
  zoom(factor: number, at: Point): void;
  hover(at: Point | undefined): void;
  tap(at: Point): void;
}

/** A press that moves by fewer pixels is a tap. */
const tapSlop = 5;

/** Turns a mouse, a wheel, a pen and fingers into gestures. */
export function listenForGestures(element: HTMLElement, listener: GestureListener): void {
  const pressed = new Map<number, Point>();
  let travelled = 0;
  let drag: Drag | undefined;
  const place = (event: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    drag = pressed.size === 0 && event.button === 0 ? listener.grab(place(event)) : undefined;
    travelled = pressed.size === 0 && !drag ? 0 : tapSlop;
    pressed.set(event.pointerId, place(event));
  });
  element.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    const last = pressed.get(event.pointerId);
    listener.hover(last ? undefined : [x, y]);
    if (!last) return;
    travelled += Math.hypot(x - last[0], y - last[1]);
    pressed.set(event.pointerId, [x, y]);
    drag?.move([x, y]);
    if (drag || travelled < tapSlop) return;
    listener.pan((x - last[0]) / pressed.size, (y - last[1]) / pressed.size);
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return;
    const before = Math.hypot(last[0] - other[0], last[1] - other[1]);
    if (before > 0)
      listener.zoom(Math.hypot(x - other[0], y - other[1]) / before, [(x + other[0]) / 2, (y + other[1]) / 2]);
  });
  element.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId)) return;
    drag?.drop?.();
    if (travelled < tapSlop) listener.tap(place(event));
  });
  element.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", () => listener.hover(undefined));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a trackpad arrives as a slow wheel with the control key.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      listener.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), place(event));
    },
    { passive: false },
  );
}
