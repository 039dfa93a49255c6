// The script of the page that `fixstep run --html` writes.

import { Player } from "../viewer/player";
import { Recording } from "./recording";

/** The address may end in #tick=N, view=X,Y,ZOOM and follow=INDEX, joined by &. */
function obeyAddress(player: Player, recording: Recording): void {
  const options = new URLSearchParams(location.hash.slice(1));
  const numbers = (name: string) => (options.get(name)?.split(",") ?? []).map(Number).filter(Number.isFinite);
  const [x, y, zoom = 1] = numbers("view");
  if (y !== undefined) player.stage.lookAt([x, y], zoom);
  const [body] = numbers("follow");
  if (recording.frameAt(0).bodies[body]) player.stage.follow(body);
  const [tick] = numbers("tick");
  if (tick === undefined) player.play();
  else player.pauseAt(tick);
}

async function start(): Promise<void> {
  const recording = await Recording.unpack(document.getElementById("recording")?.textContent ?? "");
  document.title = `${recording.title} · Fixstep`;
  document.body.replaceChildren();
  const player = new Player(document.body, recording);
  obeyAddress(player, recording);
  addEventListener("hashchange", () => obeyAddress(player, recording));
}

start().catch((error: unknown) => document.body.replaceChildren(`This recording cannot be shown. ${error}`));
