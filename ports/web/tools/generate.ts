// Writes src/engine/generated from the C headers, for the functions that the sources call as `c.name`, and lists
// those that each WebAssembly module must export.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeCall } from "./calls.js";
import { Codecs, camel } from "./codecs.js";
import { readHeaders } from "./headers.js";

const headers = readHeaders("module/web.h", "../../include");
const codecs = new Codecs(headers);
const cNames = new Map([...headers.functions.keys()].map((name) => [camel(name), name]));
const calls = new Map<string, string>();

/** Leaves a file that is up to date alone, so that nothing is linked again. */
function update(path: string, text: string): void {
  if (readFileSync(path, { encoding: "utf8", flag: "a+" }) !== text) writeFileSync(path, text);
}

function addCallsIn(folder: string): void {
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".ts"))) {
    for (const [, used] of readFileSync(`${folder}/${file}`, "utf8").matchAll(/\bc\.(\w+)\b(?!\.)/g)) {
      // A struct's own decoder comes with the struct.
      if (used.startsWith("decode")) {
        codecs.of({ name: "", type: used.replace("decode", "fxs").replace(/[A-Z]/g, "_$&").toLowerCase(), depth: 0 });
        continue;
      }
      const name = cNames.get(used) ?? "";
      const prototype = headers.functions.get(name);
      if (!prototype) throw new Error(`${folder}/${file} calls c.${used}, which no header declares.`);
      if (!calls.has(name)) calls.set(name, writeCall(name, prototype, headers, codecs));
    }
  }
}

const output = "src/engine/generated";
mkdirSync(output, { recursive: true });
codecs.of({ name: "", type: "fxs_status", depth: 0 });
for (const [module, folders] of Object.entries({ core: ["engine"], readers: ["readers", "playground"] })) {
  for (const folder of folders) addCallsIn(`src/${folder}`);
  const names = ["malloc", "free", "fxs_last_error", ...calls.keys(), ...codecs.called];
  update(`${output}/${module}.exports`, names.map((name) => `-Wl,--export=${name}\n`).join(""));
}

const notice = "// Written by tools/generate.ts from the C headers.\n\n";
update(
  `${output}/types.ts`,
  `${notice}import type * as adapt from "../adapters.js";\n\n${codecs.types.join("\n\n")}\n`,
);
update(
  `${output}/calls.ts`,
  `${notice}import * as adapt from "../adapters.js";
import type { Module } from "../module.js";
import * as n from "../numbers.js";
import type * as t from "./types.js";

${[...codecs.code, ...calls.values()].join("\n\n")}
`,
);
