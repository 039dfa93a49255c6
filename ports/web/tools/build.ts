// From the compiled WebAssembly and the sources, makes dist/, and in build/web the package's tarball and the site.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { writeEditorFile } from "./editor-file.js";

const output = "../../build/web";
const features = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int"].map((name) => `--enable-${name}`);
/** Low memory is the far end of the stack, so offsets can go into the loads and stores themselves. */
const shrinking = ["--low-memory-unused", "--zero-filled-memory", "-Os", "--strip-producers"];

const run = (program: string, ...options: string[]) => execFileSync(program, options, { stdio: ["ignore", 2, 2] });

for (const folder of ["dist", output]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}
run("tsc", "-p", "tsconfig.package.json");
for (const [built, name] of Object.entries({ core: "fixstep", readers: "readers" })) {
  // The names of functions stay in the build folder, for profiles.
  run("wasm-opt", ...features, ...shrinking, `../../build/wasm/bin/${built}.wasm`, "-o", `dist/${name}.wasm`);
}
copyFileSync("../../LICENSE", "dist/LICENSE");
await writeEditorFile("dist/fixstep-playcanvas.mjs");
copyFileSync("dist/fixstep-playcanvas.mjs", `${output}/fixstep-playcanvas.mjs`);
run("npm", "pack", "--silent", "--pack-destination", output);
await build({
  root: "src/playground",
  base: "./",
  logLevel: "warn",
  build: { outDir: `../../${output}/site`, emptyOutDir: true },
});

const [core, readers] = ["fixstep", "readers"].map(
  (name) => gzipSync(readFileSync(`dist/${name}.wasm`), { level: 9 }).length,
);
console.error(`Gzipped, the core takes ${core} bytes and the readers ${readers}.`);
