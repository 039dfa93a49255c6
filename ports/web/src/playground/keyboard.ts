import type { LiveRun } from "./live-run.js";

export const keyboardHint = "Walk with ← and →, jump with ↑, and drop through a shelf with ↓.";

/** By where the key is, so that any layout works. */
const deeds: Record<string, "left" | "right" | "jump" | "drop" | undefined> = {
  ArrowLeft: "left",
  KeyA: "left",
  ArrowRight: "right",
  KeyD: "right",
  ArrowUp: "jump",
  KeyW: "jump",
  ArrowDown: "drop",
  KeyS: "drop",
};
/** Ticks after leaving the ground in which a jump still counts. */
const lateJump = 6;

/** If the scene has a body named "hero" and gravity, the keys move it until `signal` is aborted. */
export function playByKeyboard(run: LiveRun, signal: AbortSignal, resume: () => void): boolean {
  const { world, scene } = run;
  if (!scene.names.includes("hero") || world.gravity.y === 0) return false;
  const hero = scene.body("hero");
  const { halfSize, radius } = world.body(hero).shape;
  const height = 2 * (halfSize.y + radius);
  const [speed, leap] = [7 * height, Math.sqrt(2 * Math.abs(world.gravity.y) * 3 * height)];
  const held = new Set<string>();

  const obey = (pressed?: string) => {
    const walk = speed * (Number(held.has("right")) - Number(held.has("left")));
    run.act(() => {
      world.walk(hero, walk);
      if (pressed === "drop") world.dropThrough(hero);
      if (pressed !== "jump") return;
      const { grounded, ticksInAir } = world.character(hero);
      const isFalling = world.body(hero).velocity.y * world.gravity.y > 0;
      if (grounded || (ticksInAir < lateJump && isFalling)) world.jump(hero, leap);
    });
  };
  const onKey = (event: KeyboardEvent) => {
    const deed = deeds[event.code];
    if (!deed || (event.target as HTMLInputElement).type === "text" || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    if (event.repeat) return;
    if (event.type === "keyup") {
      if (held.delete(deed)) obey();
      return;
    }
    held.add(deed);
    obey(deed);
    resume();
  };
  // Ahead of the viewer, which would pan.
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, { signal, capture: true });
  const letGo = () => {
    if (held.size === 0) return;
    held.clear();
    obey();
  };
  addEventListener("blur", letGo, { signal });
  return true;
}
