// The page: keys, the clock and the drawing.

import { FixedClock, Interpolator, init, type Vec2 } from "fixstep";
import { Chase, rows } from "./game.js";

await init();
const game = new Chase();
const { world, state } = game;
const start = world.save();
const clock = new FixedClock(world.tickRate);
const between = new Interpolator(world);

const held = new Set<string>();
addEventListener("keydown", ({ code }) => {
  held.add(code);
  if (code === "Space" && game.isOver) world.restore(start);
});
addEventListener("keyup", ({ code }) => held.delete(code));
const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));

const scale = 36;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
Object.assign(canvas, { width: rows[0].length * scale, height: rows.length * scale });
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
context.scale(scale, scale);
const status = document.querySelector("output") as HTMLOutputElement;

/** A disc, with a mouth toward its heading if it has one. */
function drawDisc({ x, y }: Vec2, radius: number, colour: string, heading?: number): void {
  const [ahead, mouth] = heading === undefined ? [0, 0] : [(heading * Math.PI) / 180, 0.5];
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x, y);
  context.arc(x, y, radius, ahead + mouth, ahead + 2 * Math.PI - mouth);
  context.fill();
}

function draw(blend: number): void {
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; ++x) {
      context.fillStyle = world.tile(x, y) === 0 ? "#151b26" : "#3a4963";
      context.fillRect(x, y, 1, 1);
    }
  });
  for (const coin of game.coins.map((id) => world.sensor(id)))
    if (coin.enabled) drawDisc(coin.position, 0.2, "#f2c14e");
  for (const { id, position, heading } of between.poses(blend)) {
    const isAlert = state.alert[game.guards.indexOf(id)] > 0;
    drawDisc(position, 0.35, id === game.player ? "#6cc4ff" : isAlert ? "#ff4757" : "#9a7fd1", heading);
  }
  const ending = state.isCaught ? "Caught!" : "You got them all!";
  status.value = game.isOver ? `${ending} Space plays again.` : `${state.coinsLeft} coins left. Move with the arrows.`;
}

let last = performance.now();
requestAnimationFrame(function frame(now) {
  for (let ticks = clock.advance((now - last) / 1000); ticks > 0 && !game.isOver; --ticks) {
    between.remember();
    game.tick({ x: axis("ArrowLeft", "ArrowRight"), y: axis("ArrowUp", "ArrowDown") });
  }
  last = now;
  draw(game.isOver ? 1 : clock.blend);
  requestAnimationFrame(frame);
});
