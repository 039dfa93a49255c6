// The one file for the PlayCanvas Editor: the scripts, the engine, and the WebAssembly as text.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { rollup } from "rollup";

/** Rollup keeps class declarations and their comments as they are, and the Editor reads attributes from those. */
export async function writeEditorFile(path: string): Promise<void> {
  const scripts = JSON.stringify(resolve("dist/playcanvas.js"));
  const entry = `import { initSync } from ${scripts};
export * from ${scripts};
initSync(Uint8Array.from(atob("${readFileSync("dist/fixstep.wasm", "base64")}"), (letter) => letter.charCodeAt(0)));`;
  const bundle = await rollup({
    input: "entry",
    external: ["playcanvas"],
    plugins: [
      { name: "entry", resolveId: (id) => (id === "entry" ? id : null), load: (id) => (id === "entry" ? entry : null) },
    ],
  });
  await bundle.write({ file: path, banner: `/*\n${readFileSync("../../LICENSE", "utf8")}*/` });
}
