import type { Status } from "./generated/types.js";

export type ErrorCode = Exclude<Status, "ok">;

/** Why a call was refused. The message names the argument and its value. A refused call changes nothing. */
export class FixstepError extends Error {
  override readonly name = "FixstepError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** `wanted` completes "and must be". */
export function refuse(name: string, value: unknown, wanted: string): never {
  const code = Number.isFinite(value) && /from/.test(wanted) ? "outOfRange" : "invalidArgument";
  throw new FixstepError(code, `${name} is ${show(value)}, and must be ${wanted}`);
}
