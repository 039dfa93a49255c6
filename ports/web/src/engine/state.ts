// A game's own numbers, kept in a region of a world behind an object's properties.

import { refuse } from "./errors.js";
import * as c from "./generated/calls.js";
import { Handle } from "./handle.js";

/** Numbers, ids and booleans, in objects and arrays whose keys and lengths never change. */
export type State = { [key: string]: Part } | Part[];
type Part = number | boolean | State;

const wordSize = 8;

const sizeOf = (part: Part): number =>
  typeof part === "object" && part !== null
    ? Object.values(part).reduce<number>((sum, inner) => sum + sizeOf(inner), 0)
    : wordSize;

export function addState<Shape extends State>(world: Handle, name: string, initial: Shape): Shape {
  const { module } = world;
  if (typeof initial !== "object" || initial === null) refuse("initial", initial, "an object or an array");
  const size = sizeOf(initial);
  const region = new Handle(module, "world", module.allocate(size), ({ exports }, at) => exports.free(at), world);
  let end = 0;

  const bind = (holder: State, key: string, first: number | boolean, path: string) => {
    const word = end++;
    const isFlag = typeof first === "boolean";
    const set = (value: number | boolean) => {
      // The bits of a NaN differ between machines.
      if (typeof value !== (isFlag ? "boolean" : "number") || Number.isNaN(value))
        refuse(path, value, isFlag ? "true or false" : "a number");
      module.f64[region.address / wordSize + word] = Number(value) + 0;
    };
    const read = () => module.f64[region.address / wordSize + word];
    Object.defineProperty(holder, key, { enumerable: true, get: isFlag ? () => read() !== 0 : read, set });
    set(first);
  };
  const mirror = (part: State, path: string): State => {
    const holder: State = Array.isArray(part) ? [] : {};
    for (const [key, inner] of Object.entries(part)) {
      if (typeof inner === "object" && inner !== null) Reflect.set(holder, key, mirror(inner, `${path}.${key}`));
      else bind(holder, key, inner, `${path}.${key}`);
    }
    // A property that was added or replaced would not be rolled back.
    return Object.freeze(holder) as State;
  };

  try {
    const state = mirror(initial, name);
    c.addRegion(module, world.address, name, region.address, size, wordSize);
    world.kept.push(region);
    return state as Shape;
  } catch (error) {
    region.dispose();
    throw error;
  }
}
