// The playground's page. The address may end in #scene=NAME, and &tick=N to open it paused there.

import { append } from "../viewer/dom.js";
import { Player } from "../viewer/player.js";
import { openFiles, openScene, type Run, sceneNames } from "./catalogue.js";
import { keyboardHint, playByKeyboard } from "./keyboard.js";
import { LiveRun } from "./live-run.js";
import { look, type NamedTool, toolsFor } from "./tools.js";

const bar = append(document.body, "nav");
append(bar, "strong", { textContent: "Fixstep" });
const menu = append(bar, "select", { ariaLabel: "Scene" });
for (const name of sceneNames) append(menu, "option", { textContent: name });
const picker = append(bar, "input", { type: "file", multiple: true, hidden: true });
append(bar, "button", {
  textContent: "Open…",
  title: "Or drop a scene, a level or a replay here",
  onclick: () => picker.click(),
});
const rules = append(bar, "input", {
  ariaLabel: "What is solid",
  placeholder: "Solid, such as layer:Ground",
  hidden: true,
});
const toolBar = append(bar, "span", { className: "tools" });
const message = append(bar, "output");
const main = append(document.body, "main");

let close = () => {};
let latest: Promise<Run> | undefined;

function say(text: string, className = ""): void {
  Object.assign(message, { textContent: text, className });
}

const complain = (error: unknown) => say(error instanceof Error ? error.message : String(error), "failure");

function offer(tools: NamedTool[], player: Player, hint: string): void {
  toolBar.replaceChildren();
  const buttons = tools.map((tool) =>
    append(toolBar, "button", { textContent: tool.name, onclick: () => choose(tool) }),
  );
  const choose = (tool: NamedTool) => {
    player.stage.tool = tool;
    for (const [index, button] of buttons.entries()) button.ariaPressed = `${tools[index] === tool}`;
    say(tool === look && hint ? hint : tool.hint);
  };
  choose(tools[0]);
}

function show(run: Run, tick?: number): void {
  close();
  const player = new Player(main, run);
  const closing = new AbortController();
  close = () => {
    closing.abort();
    player.close();
    run.dispose();
  };
  run.onFailure = complain;

  const readout = append(player.header, "span", { className: "readout" });
  let writtenAt = -Infinity;
  player.onShow = () => {
    // Nobody can read a hash that changes on every frame.
    if (player.isPlaying && performance.now() - writtenAt < 250) return;
    writtenAt = performance.now();
    readout.textContent = `${run.meter.milliseconds.toFixed(2)} ms a tick · hash ${run.world.hash()}`;
  };

  if (run instanceof LiveRun) {
    const isPlayable = playByKeyboard(run, closing.signal, () => player.isPlaying || player.play());
    run.onAct = () => player.isPlaying || player.pauseAt(run.world.tick);
    offer(toolsFor(run), player, isPlayable ? keyboardHint : "");
  } else {
    offer([look], player, "");
  }
  if (tick === undefined) player.play();
  else player.pauseAt(tick);
}

/** A run that cannot be opened leaves the present one as it is. */
async function open(opening: Promise<Run>, tick?: number): Promise<void> {
  latest = opening;
  say("Loading…");
  try {
    const run = await opening;
    if (latest === opening) show(run, tick);
    else run.dispose();
  } catch (error) {
    if (latest === opening) complain(error);
  }
}

function obeyAddress(): void {
  const options = new URLSearchParams(location.hash.slice(1));
  const tick = Number.parseInt(options.get("tick") ?? "", 10);
  rules.hidden = true;
  menu.value = options.get("scene") ?? "showcase";
  open(openScene(options.get("scene") ?? "showcase"), tick >= 0 ? tick : undefined);
}

function openOwn(list: FileList | null | undefined): void {
  if (!list?.length) return;
  const files = [...list];
  menu.value = "";
  history.replaceState(null, "", "#");
  rules.hidden = !files.some(({ name }) => /\.(tmx|tmj|json|ldtk)$/i.test(name));
  rules.value = "";
  rules.onchange = () =>
    open(
      openFiles(
        files,
        rules.value
          .split(",")
          .map((rule) => rule.trim())
          .filter(Boolean),
      ),
    );
  // What is typed here is not for the viewer.
  rules.onkeydown = (event) => event.stopPropagation();
  open(openFiles(files, []));
}

menu.onchange = () => {
  location.hash = `scene=${menu.value}`;
  menu.blur();
};
picker.onchange = () => {
  openOwn(picker.files);
  picker.value = "";
};
addEventListener("hashchange", obeyAddress);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openOwn(event.dataTransfer?.files);
});
obeyAddress();
