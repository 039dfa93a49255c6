// What the C headers declare, as Clang sees them for WebAssembly.

import { execFileSync } from "node:child_process";

/** A field, a parameter or an enumerator. */
export interface Member {
  name: string;
  /** Without `const` or a star. */
  type: string;
  /** How many stars it has. */
  depth: number;
  isConst: boolean;
  comment: string;
}

export interface Struct {
  comment: string;
  size: number;
  fields: (Member & { offset: number })[];
}

export interface Prototype {
  result: Member;
  parameters: Member[];
}

export interface Headers {
  structs: Map<string, Struct>;
  /** Structs that are declared and never defined. */
  handles: Set<string>;
  enums: Map<string, Member[]>;
  functions: Map<string, Prototype>;
}

interface Node {
  kind: string;
  name?: string;
  text?: string;
  type?: { qualType: string };
  inner?: Node[];
}

const children = (node: Node, kind: string) => node.inner?.filter((child) => child.kind === kind) ?? [];
const textOf = (node: Node): string => node.text ?? node.inner?.map(textOf).join("") ?? "";
const commentOf = (node: Node) => children(node, "FullComment").map(textOf).join("").trim();

function memberOf(node: Node, written = node.type?.qualType ?? ""): Member {
  return {
    name: node.name ?? "",
    type: written.replace(/const |\*/g, "").trim(),
    depth: written.split("*").length - 1,
    isConst: written.startsWith("const "),
    comment: commentOf(node),
  };
}

export function readHeaders(header: string, includeFolder: string): Headers {
  const clang = (...options: string[]) => {
    const common = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", "-I", includeFolder, "-xc", header];
    const all = [...common, ...options.flatMap((option) => ["-Xclang", option])];
    return execFileSync("clang-19", all, { encoding: "utf8", maxBuffer: 1 << 28 });
  };
  const layouts = new Map<string, { size: number; offsets: number[] }>();
  const dump = clang("-fdump-record-layouts-complete", "-fdump-record-layouts-simple");
  for (const [, name, bits, offsets] of dump.matchAll(/Type: struct (\w+)\s.*?Size:(\d+).*?Offsets: \[(.*?)\]/gs)) {
    layouts.set(name, { size: Number(bits) / 8, offsets: offsets.split(",").map((offset) => Number(offset) / 8) });
  }

  const headers: Headers = { structs: new Map(), handles: new Set(), enums: new Map(), functions: new Map() };
  const declarations: Node[] = JSON.parse(clang("-ast-dump=json")).inner;
  declarations.forEach((node, index) => {
    const name = node.name ?? "";
    const layout = layouts.get(name);
    if (node.kind === "RecordDecl" && layout) {
      const fields = children(node, "FieldDecl").map((field, at) => ({
        ...memberOf(field),
        offset: layout.offsets[at],
      }));
      headers.structs.set(name, { comment: commentOf(node), size: layout.size, fields });
    } else if (node.kind === "RecordDecl") {
      headers.handles.add(name);
    } else if (node.kind === "EnumDecl") {
      // An enumeration has no name of its own: it follows the typedef of its type, and counts from 0.
      const values = children(node, "EnumConstantDecl").map((value) => memberOf(value));
      headers.enums.set(declarations[index - 1].name ?? "", values);
    } else if (node.kind === "FunctionDecl") {
      const parameters = children(node, "ParmVarDecl").map((parameter) => memberOf(parameter));
      headers.functions.set(name, { result: memberOf(node, node.type?.qualType.split("(")[0]), parameters });
    }
  });
  return headers;
}
