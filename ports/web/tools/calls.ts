// Writes a TypeScript function for a C one, by the rules in <fixstep/c/base.h>.

import { type Codecs, camel } from "./codecs.js";
import type { Headers, Member, Prototype } from "./headers.js";

/** The parameters for which `undefined` stands for FXS_UNSET. */
const unsettable = new Set(["fxs_walk.speed", "fxs_push_out.reach", "fxs_set_layer_response.response"]);

/** The parts of one function, gathered parameter by parameter. */
class Call {
  readonly signature = ["m: Module"];
  readonly before: string[] = [];
  readonly passed: string[] = [];
  readonly after: string[] = [];
  readonly results: { key: string; type: string; value: string }[] = [];
  retry = "";

  constructor(
    private readonly name: string,
    private readonly headers: Headers,
    private readonly codecs: Codecs,
  ) {}

  /** Takes the first parameter and any that go with it, and returns how many that was. */
  take([first, ...rest]: Member[], isFirst: boolean): number {
    const isSize = (member?: Member) => member?.type === "size_t" && member.depth === 0;
    // Memory that the module goes on using is passed by its address.
    if (first.name === "data") return this.value({ ...first, type: "uint32_t", depth: 0 });
    if (first.depth === 2) return this.result(first);
    if (first.depth === 0 || this.isHandle(first) || (first.type === "char" && first.isConst)) return this.value(first);
    if (first.isConst && isSize(rest[0]) && rest[0].name !== "capacity") return this.list(first);
    if (first.isConst) return this.nullable(first);
    if (isSize(rest[0])) return this.listResult(first, rest[1]);
    return isFirst ? this.changed(first) : this.result(first);
  }

  result(member: Member): number {
    const key = camel(member.name);
    const codec = this.codecs.of({ ...member, depth: member.depth - 1 });
    this.before.push(`const ${key}At = m.take(${codec.size});`);
    this.passed.push(`${key}At`);
    this.results.push({ key, type: codec.output, value: codec.read(`${key}At`) });
    return 1;
  }

  private isHandle({ type, depth }: Member): boolean {
    return depth === 1 && this.headers.handles.has(type);
  }

  private value(member: Member): number {
    const key = camel(member.name);
    const codec = this.codecs.of(member);
    const encoded = this.isHandle(member) ? key : codec.encode?.(key, `"${key}"`);
    const mayLack = unsettable.has(`${this.name}.${member.name}`);
    this.signature.push(`${key}: ${codec.input}${mayLack ? " | undefined" : ""}`);
    if (encoded) this.passed.push(mayLack ? `${key} === undefined ? n.unset : ${encoded}` : encoded);
    else this.copy(member, "");
    return 1;
  }

  private copy(member: Member, condition: string): void {
    const key = camel(member.name);
    const { size } = this.codecs.of({ ...member, depth: 0 });
    const fill = this.codecs.fill(member.type, `${key}At`, key, `"${key}"`);
    this.before.push(`const ${key}At = m.take(${size});`, condition ? `if (${condition}) { ${fill} }` : fill);
    this.passed.push(condition ? `${condition} ? ${key}At : 0` : `${key}At`);
  }

  private nullable(member: Member): number {
    const key = camel(member.name);
    this.signature.push(`${key}: ${this.codecs.of({ ...member, depth: 0 }).input} | undefined`);
    this.copy(member, `${key} !== undefined`);
    return 1;
  }

  /** A struct that the call both reads and changes. */
  private changed(member: Member): number {
    const key = camel(member.name);
    const codec = this.codecs.of({ ...member, depth: 0 });
    this.signature.push(`${key}: ${codec.input}`);
    this.copy(member, "");
    this.after.push(`Object.assign(${key}, ${codec.read(`${key}At`)});`);
    return 1;
  }

  /** A list and its length. */
  private list(member: Member): number {
    const key = camel(member.name);
    const list = this.codecs.list(member.type);
    this.signature.push(`${key}: ${list.input}`);
    this.before.push(`const ${key}At = ${list.put(key, `"${key}"`)};`, `const ${key}Count = m.lastCount;`);
    this.passed.push(`${key}At`, `${key}Count`);
    return 2;
  }

  /** A list, its capacity, and then its length or a struct that has its length. */
  private listResult(items: Member, last: Member): number {
    const key = camel(items.name);
    const list = this.codecs.list(items.type);
    const counter = this.headers.structs.get(last.type)?.fields.find((field) => field.name.endsWith("_count"));
    const lastAt = `${camel(last.name)}At`;
    const count = `m.i32[(${lastAt} + ${counter?.offset ?? 0}) >> 2]`;
    this.signature.push("capacity: number");
    this.before.push(`const ${key}At = m.take(n.toUnsigned(capacity, "capacity") * ${list.size});`);
    this.passed.push(`${key}At`, "capacity");
    this.result(last);
    this.results.pop();
    const value = list.read(`${key}At`, `Math.min(${count}, capacity)`);
    const { output, readFields } = this.codecs.of({ ...last, depth: 0 });
    // The list joins the struct's own fields, in one object.
    if (readFields)
      this.results.push({
        key,
        type: `${output} & { ${key}: ${list.output} }`,
        value: `{ ${readFields(lastAt)}, ${key}: ${value} }`,
      });
    else this.results.push({ key, type: list.output, value });
    // A list that did not fit is asked for again.
    const again = this.signature
      .map((parameter) => parameter.split(":")[0])
      .join()
      .replace("capacity", count);
    this.before.push(`m.i32[(${lastAt} + ${counter?.offset ?? 0}) >> 2] = 0;`);
    this.retry = `if (status !== 0 && ${count} > capacity) return ${camel(this.name)}(${again});`;
    return 3;
  }
}

export function writeCall(name: string, { result, parameters }: Prototype, headers: Headers, codecs: Codecs): string {
  const call = new Call(name, headers, codecs);
  const isStatus = result.type === "fxs_status";
  const codec = isStatus || (result.type === "void" && result.depth === 0) ? undefined : codecs.of(result);
  // A struct is returned through a hidden first parameter.
  if (codec && !codec.decode) call.result({ ...result, name: "result", depth: 1 });
  for (let at = 0; at < parameters.length; ) at += call.take(parameters.slice(at), at === 0);
  if (codec?.decode) call.results.push({ key: "", type: codec.output, value: codec.decode("status") });

  const { results } = call;
  const [type, value] =
    results.length < 2
      ? [results[0]?.type ?? "void", results[0]?.value ?? ""]
      : [
          `{ ${results.map(({ key, type }) => `${key}: ${type}`)} }`,
          `{ ${results.map(({ key, value }) => `${key}: ${value}`)} }`,
        ];
  const body = [
    ...call.before,
    `${isStatus || codec?.decode ? "const status = " : ""}m.exports.${name}(${call.passed.join(", ")});`,
    "m.refresh();",
    call.retry,
    isStatus ? "if (status !== 0) throw m.failure(statusNames[status]);" : "",
    ...call.after,
    `return ${value};`,
  ].filter(Boolean);
  const usesMemory = call.before.length > 0 || call.passed.some((passed) => passed.includes("m.put"));
  const lines = usesMemory ? ["const mark = m.mark();", "try {", ...body, "} finally { m.release(mark); }"] : body;
  return `export function ${camel(name)}(${call.signature.join(", ")}): ${type} {\n  ${lines.join("\n  ")}\n}`;
}
