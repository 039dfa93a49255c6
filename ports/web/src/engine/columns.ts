// Reads one value of many bodies, with one call to the module.

import { refuse } from "./errors.js";
import * as c from "./generated/calls.js";
import type { BodyId, Columns } from "./generated/types.js";
import type { Handle } from "./handle.js";
import { fromAngle, fromFixed, fromUnsigned } from "./numbers.js";

/** An array to fill, in place of a new one. A `Float32Array` suits a GPU, but rounds. */
export type Numbers = Float64Array | Float32Array;

/** Written out, since an object with a computed key takes longer to make than ten bodies to read. */
const only: Record<keyof Columns, (address: number) => Partial<Columns>> = {
  ids: (ids) => ({ ids }),
  positions: (positions) => ({ positions }),
  velocities: (velocities) => ({ velocities }),
  headings: (headings) => ({ headings }),
  users: (users) => ({ users }),
};

/** Calls `use` with where the column starts in the module's words, and how many bodies it has. */
function withColumn<Result>(
  { module, address }: Handle,
  column: keyof Columns,
  width: number,
  bodies: ArrayLike<BodyId> | undefined,
  use: (start: number, count: number) => Result,
): Result {
  const count = bodies?.length ?? c.getWorldInfo(module, address).bodyCount;
  const mark = module.mark();
  try {
    const at = module.take(4 * width * count);
    if (bodies) c.readColumnsOf(module, address, bodies, only[column](at));
    else c.readColumns(module, address, only[column](at), count);
    return use(at >> 2, count);
  } finally {
    module.release(mark);
  }
}

export function readIds(world: Handle): BodyId[] {
  const { module } = world;
  return withColumn(world, "ids", 2, undefined, (start, count) => {
    const ids: BodyId[] = [];
    for (let index = 0; index < count; ++index) ids.push(module.readId(4 * start + 8 * index) as BodyId);
    return ids;
  });
}

// A loop for each, so that its conversion is compiled in.
type Copy = (words: Int32Array, start: number, numbers: Numbers, length: number) => void;
const copyFixed: Copy = (words, start, numbers, length) => {
  const step = fromFixed(1);
  for (let at = 0; at < length; ++at) numbers[at] = words[start + at] * step;
};
const copyAngles: Copy = (words, start, numbers, length) => {
  for (let at = 0; at < length; ++at) numbers[at] = fromAngle(words[start + at]);
};
const copyUnsigned: Copy = (words, start, numbers, length) => {
  for (let at = 0; at < length; ++at) numbers[at] = fromUnsigned(words[start + at]);
};

export function readNumbers<Into extends Numbers>(
  world: Handle,
  column: Exclude<keyof Columns, "ids">,
  bodies?: ArrayLike<BodyId>,
  into?: Into,
): Into {
  const width = column === "positions" || column === "velocities" ? 2 : 1;
  return withColumn(world, column, width, bodies, (start, count) => {
    const length = width * count;
    if (into && into.length < length) refuse("the length of into", into.length, `at least ${length}`);
    const numbers = into ?? new Float64Array(length);
    const convert = width === 2 ? copyFixed : column === "headings" ? copyAngles : copyUnsigned;
    convert(world.module.i32, start, numbers, length);
    return numbers as Into;
  });
}
