// Writes the TypeScript type of each C type, and the code that moves its values in and out of the module's memory.
// In that code `m` is the module, and `n` and `adapt` are src/engine/numbers.ts and adapters.ts.

import { fromFixed } from "../src/engine/numbers.js";
import type { Headers, Member, Struct } from "./headers.js";

/** All three take and give TypeScript expressions. `name` is what an error calls the value. */
export interface Codec {
  /** The type that is written, and the one that is read. */
  input: string;
  output: string;
  size: number;
  write(at: string, value: string, name: string): string;
  read(at: string): string;
  /** Of a type that a call passes as one number. */
  encode?(value: string, name: string): string;
  decode?(raw: string): string;
  /** Of a struct: what `read` puts between the braces. */
  readFields?(at: string): string;
}

export const camel = (name: string) =>
  name.replace(/^fxs_/, "").replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
const pascal = (name: string) => camel(`_${name.replace(/^fxs_/, "")}`);
const documented = (comment: string) =>
  comment ? `/** ${comment.replace(/`[a-z_]+`/g, camel).replaceAll("FXS_UNSET", "undefined")} */\n` : "";

/** Structs whose TypeScript form is in adapters.ts. */
const adapted: Record<string, { input?: string; output?: string }> = {
  fxs_target: { output: "adapt.Target | undefined" },
  fxs_place: { input: "adapt.Place", output: "adapt.Place" },
};
/** The moves that the package makes crush nothing. */
const hiddenFields = /^(struct_size|reserved\d*|crushed_by)$/;

function scalar(type: string, suffix: string, view = "i32", size = 4): Codec {
  const encode = (value: string, name: string) => `n.to${suffix}(${value}, ${name})`;
  // V8 inlines only so many calls, and boxes the numbers that pass through the rest. So the commonest is written out.
  const decode = (raw: string) => (suffix === "Fixed" ? `${raw} * ${fromFixed(1)}` : `n.from${suffix}(${raw})`);
  const cell = (at: string) => `m.${view}[(${at}) >> ${Math.log2(size)}]`;
  const write = (at: string, value: string, name: string) => `${cell(at)} = ${encode(value, name)};`;
  return { input: type, output: type, size, encode, decode, write, read: (at) => decode(cell(at)) };
}

/** A number of 64 bits. It is read as two words, since making a `bigint` takes as long as reading a whole hit. */
function long(suffix: string): Codec {
  return { ...scalar("number", suffix, "i64", 8), read: (at) => `n.from${suffix}(m.readLong(${at}))` };
}

/** Bytes that only the module understands. */
function opaque(size: number): Codec {
  const write = (at: string, value: string) => `m.bytes.set(${value}, ${at});`;
  return { input: "Uint8Array", output: "Uint8Array", size, write, read: (at) => `m.readBytes(${at}, ${size})` };
}

const scalars: Record<string, Codec> = {
  fxs_fixed: scalar("number", "Fixed"),
  fxs_angle: scalar("number", "Angle"),
  fxs_wide: long("Wide"),
  fxs_bool: scalar("boolean", "Boolean"),
  fxs_layers: scalar("number", "Unsigned"),
  int32_t: scalar("number", "Integer"),
  uint32_t: scalar("number", "Unsigned"),
  size_t: scalar("number", "Unsigned"),
  int64_t: long("Long"),
  uint64_t: long("Long"),
};

/** Makes each codec when it is first asked for, so that only what is used is written. */
export class Codecs {
  readonly types: string[] = [];
  readonly code: string[] = [];
  /** The C functions that the code calls. */
  readonly called = new Set<string>();
  private readonly made = new Map<string, Codec>();

  constructor(private readonly headers: Headers) {}

  of({ name, type, depth }: Pick<Member, "name" | "type" | "depth">): Codec {
    if (depth > 0) return type === "char" ? this.text() : scalars.uint32_t;
    if (type.startsWith("int64_t[")) return opaque(8 * Number.parseInt(type.slice("int64_t[".length), 10));
    if (type === "uint64_t" && /hash/.test(name)) return scalar("string", "Hash", "i64", 8);
    const codec = scalars[type] ?? this.made.get(type) ?? this.make(type);
    this.made.set(type, codec);
    return codec;
  }

  /** Statements that give a struct its defaults, and then the fields that `value` has. */
  fill(type: string, at: string, value: string, name: string): string {
    const codec = this.of({ name: "", type, depth: 0 });
    const defaults = `fxs_default_${type.slice(4)}`;
    const parameters = this.headers.functions.get(defaults)?.parameters;
    const write = codec.write(at, value, name);
    if (codec.encode || /vec2$|_id$/.test(type)) return write;
    if (!parameters) return `m.clear(${at}, ${codec.size}); ${write}`;
    this.called.add(defaults);
    const chosen = parameters.map((field) => this.of(field).encode?.(`${value}?.${field.name}`, `"${field.name}"`));
    return `m.exports.${defaults}(${[at, ...chosen]}); ${write}`;
  }

  /** For a list: its types, an expression for the address of a copy, and one that reads `count` items. */
  list(type: string) {
    if (/^(void|uint8_t|char)$/.test(type)) {
      return type === "char"
        ? this.helperList("string", "string", 1, "Text")
        : this.helperList("Uint8Array", "adapt.Bytes", 1, "Bytes");
    }
    if (type === "uint16_t") return this.helperList("ArrayLike<number>", "Uint16Array", 2, "Cells");
    const item = this.of({ name: "", type, depth: 0 });
    const fill = (name: string) => this.fill(type, "at", "item", name);
    return {
      input: `ArrayLike<${item.input}>`,
      output: `Array<${item.output}>`,
      size: item.size,
      put: (value: string, name: string) =>
        `m.putList(${value}, ${name}, ${item.size}, (at, item) => { ${fill('"item"')} })`,
      read: (at: string, count: string) => `${this.listReader(type, item)}(m, ${at}, ${count})`,
    };
  }

  /** Each type of item has a loop of its own, which JavaScript engines compile for that type alone. */
  private listReader(type: string, item: Codec): string {
    const name = `read${pascal(type)}List`;
    const code = `function ${name}(m: Module, at: number, count: number): Array<${item.output}> {
  const items = new Array<${item.output}>(count);
  for (let index = 0; index < count; ++index, at += ${item.size}) items[index] = ${item.read("at")};
  return items;
}`;
    if (!this.code.includes(code)) this.code.push(code);
    return name;
  }

  private helperList(input: string, output: string, size: number, suffix: string) {
    const put = (value: string, name: string) => `m.put${suffix}(${value}, ${name})`;
    return { input, output, size, put, read: (at: string, count: string) => `m.read${suffix}(${at}, ${count})` };
  }

  /** A string that ends in a zero. */
  private text(): Codec {
    const encode = (value: string, name: string) => `m.putText(${value}, ${name})`;
    const decode = (raw: string) => `m.readText(${raw})`;
    const write = (at: string, value: string, name: string) => `m.setWord(${at}, ${encode(value, name)});`;
    return {
      input: "string",
      output: "string",
      size: 4,
      encode,
      decode,
      write,
      read: (at) => decode(`m.i32[(${at}) >> 2]`),
    };
  }

  private make(type: string): Codec {
    const values = this.headers.enums.get(type);
    if (values) return this.enumeration(type, values);
    const struct = this.headers.structs.get(type);
    if (!struct) throw new Error(`There is no TypeScript form for ${type}.`);
    const names = struct.fields.map((field) => field.name).join();
    if (names === "slot,generation") return this.id(type, struct);
    if (/^is_set,(reserved,)?value$/.test(names)) return this.optional(struct);
    if (names === "items,count") return this.span(struct);
    return this.record(type, struct);
  }

  private enumeration(type: string, values: Member[]): Codec {
    const words = values.map((value) => value.name.toLowerCase().split("_"));
    const shared = words[0].findIndex((word, index) => words.some((other) => other[index] !== word));
    const names = words.map((parts) => JSON.stringify(camel(parts.slice(shared).join("_"))));
    const lines = values.map((value, index) => `${documented(value.comment)}| ${names[index]}`);
    this.types.push(`export type ${pascal(type)} =\n${lines.join("\n")};`);
    const table = `${camel(type)}Names`;
    this.code.push(`const ${table} = [${names}] as const;`);
    const encode = (value: string, name: string) => `n.toChoice(${value}, ${name}, ${table})`;
    return {
      input: `t.${pascal(type)}`,
      output: `t.${pascal(type)}`,
      size: 4,
      encode,
      decode: (raw) => `${table}[${raw}]`,
      write: (at, value, name) => `m.i32[(${at}) >> 2] = ${encode(value, name)};`,
      read: (at) => `${table}[m.i32[(${at}) >> 2]]`,
    };
  }

  private id(type: string, { size }: Struct): Codec {
    const name = pascal(type);
    this.types.push(`/** A number that can be stored, sent and compared. 0 names nothing. */
export type ${name} = number & { readonly id: "${name}" };`);
    return {
      input: `t.${name}`,
      output: `t.${name}`,
      size,
      write: (at, value, called) => `m.writeId(${at}, ${value}, ${called});`,
      read: (at) => `(m.readId(${at}) as t.${name})`,
    };
  }

  private optional({ size, fields }: Struct): Codec {
    const field = fields[fields.length - 1];
    const inner = this.of(field);
    return {
      input: inner.input,
      output: `${inner.output} | undefined`,
      size,
      write: (at, value, name) => `m.i32[(${at}) >> 2] = 1; ${inner.write(`${at} + ${field.offset}`, value, name)}`,
      read: (at) => `(m.i32[(${at}) >> 2] ? ${inner.read(`${at} + ${field.offset}`)} : undefined)`,
    };
  }

  private span({ size, fields: [items, count] }: Struct): Codec {
    const list = this.list(items.type);
    return {
      input: list.input,
      output: list.output,
      size,
      write: (at, value, name) =>
        `m.setWord(${at}, ${list.put(value, name)}); m.setWord(${at} + ${count.offset}, m.lastCount);`,
      read: (at) => list.read(`m.i32[(${at}) >> 2]`, `m.i32[(${at} + ${count.offset}) >> 2]`),
    };
  }

  private record(type: string, struct: Struct): Codec {
    const name = pascal(type);
    const fields = struct.fields
      .filter((field) => !hiddenFields.test(field.name))
      .map((field) => ({ ...field, key: camel(field.name), codec: this.of(field) }));
    // A point has both parts, and may be any object that has them. In all else, a field may be left out.
    const isPoint = fields.map(({ key }) => key).join() === "x,y";
    const lines = (mark: string, side: "input" | "output") =>
      fields
        .map(
          ({ comment, key, codec }) => `${documented(comment)}${key}${mark}: ${codec[side].replaceAll(/\bt\./g, "")};`,
        )
        .join("\n");
    // A definition is mostly written, so that form gets the plain name.
    const isDefinition = /_def$|filter|query|tile_(map|kind)|influence|options/.test(type);
    const [input, output] = isPoint ? [name, name] : isDefinition ? [name, `Full${name}`] : [`${name}Def`, name];
    const given = this.headers.structs.has(`${type}_def`) ? `Partial${name}` : input;
    this.types.push(`${documented(struct.comment)}export interface ${output} {\n${lines("", "output")}\n}`);
    if (!isPoint)
      this.types.push(`${documented(struct.comment)}export interface ${given} {\n${lines("?", "input")}\n}`);

    const writes = fields.map(({ key, codec, offset }) => {
      const write = codec.write(`at + ${offset}`, `value.${key}`, isPoint ? `name, "${key}"` : `"${key}"`);
      return isPoint ? write.replace("n.toFixed", "n.toCoordinate") : `if (value.${key} !== undefined) { ${write} }`;
    });
    const keys = `${camel(type)}Keys`;
    const readFields = (at: string) =>
      fields.map(({ key, codec, offset }) => `${key}: ${codec.read(`${at} + ${offset}`)}`).join(", ");
    this.code.push(`${isPoint ? "" : `const ${keys} = ${JSON.stringify(fields.map(({ key }) => key))};`}
export function encode${name}(m: Module, at: number, value: t.${given}, name: string): void {
  ${isPoint ? "n.checkPoint(value, name)" : `n.checkFields(value, name, ${keys})`};
  ${writes.join("\n  ")}
}
export function decode${name}(m: Module, at: number): t.${output} {
  return { ${readFields("at")} };
}`);
    const form = adapted[type] ?? {};
    const read = (at: string) => (isPoint ? `({ ${readFields(at)} })` : `decode${name}(m, ${at})`);
    return {
      input: form.input ?? `t.${given}`,
      output: form.output ?? `t.${output}`,
      size: struct.size,
      write: (at, value, called) =>
        `encode${name}(m, ${at}, ${form.input ? `adapt.to${name}(${value})` : value}, ${called});`,
      read: (at) => (form.output ? `adapt.from${name}(${read(at)})` : read(at)),
      readFields,
    };
  }
}
