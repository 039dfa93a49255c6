// Between JavaScript's values and the engine's. Every step is exact or one IEEE operation, so the same number gives
// the same bits in every JavaScript engine. `name` is what an error calls the value.

import { FixstepError, refuse } from "./errors.js";

const one = 65536;
const largest = 2 ** 31 - 1;
const rawPerDegree = 2 ** 32 / 360;
const degreesPerRaw = 360 / 2 ** 32;

/** FXS_UNSET. */
export const unset = -(2 ** 31);

/** Ties go away from zero, as everywhere in the engine. */
const round = (value: number) => (value < 0 ? -Math.round(-value) : Math.round(value));
const fitsFixed = (value: number) => typeof value === "number" && Math.abs(value * one) < largest + 0.5;
const fixedRange = "a number from -32767.99998 to 32767.99998";

/** `Infinity` is the largest number, which as a limit or a range means none. */
export function toFixed(value: number, name: string): number {
  if (fitsFixed(value)) return round(value * one) | 0;
  return value === Infinity ? largest : refuse(name, value, fixedRange);
}
export function toCoordinate(value: number, name: string, axis: string): number {
  return fitsFixed(value) ? round(value * one) | 0 : refuse(`${name}.${axis}`, value, fixedRange);
}
export const fromFixed = (raw: number) => raw / one;

export function toAngle(degrees: number, name: string): number {
  return Number.isFinite(degrees) ? round((degrees % 360) * rawPerDegree) | 0 : refuse(name, degrees, "a finite angle");
}
/** In (-180, 180]. */
export const fromAngle = (raw: number) => (raw === unset ? 180 : raw * degreesPerRaw);

export function toWide(value: number, name: string): bigint {
  const fits = typeof value === "number" && Math.abs(value) < 2 ** 31;
  return fits ? BigInt(round(value * 2 ** 32)) : refuse(name, value, "a number from -2^31 to 2^31");
}
export const fromWide = (raw: bigint | number) => Number(raw) / 2 ** 32;

function toWhole(value: number, name: string, least: number, most: number): number {
  if (!Number.isInteger(value)) refuse(name, value, "a whole number");
  return value >= least && value <= most ? value : refuse(name, value, `from ${least} to ${most}`);
}
export const toInteger = (value: number, name: string) => toWhole(value, name, -largest, largest);
export const fromInteger = (raw: number) => raw;
export const toUnsigned = (value: number, name: string) => toWhole(value, name, 0, 2 ** 32 - 1);
export const fromUnsigned = (raw: number) => raw >>> 0;
export const toCell = (value: number, name: string) => toWhole(value, name, 0, 0xffff);
export const toLong = (value: number, name: string) => BigInt(toWhole(value, name, 0, Number.MAX_SAFE_INTEGER));
export const fromLong = (raw: bigint | number) => Number(raw);

export function toBoolean(value: boolean, name: string): number {
  return typeof value === "boolean" ? Number(value) : refuse(name, value, "true or false");
}
export const fromBoolean = (raw: number) => raw !== 0;

export function toHash(value: string, name: string): bigint {
  const isHash = typeof value === "string" && /^[0-9a-f]{16}$/i.test(value);
  return isHash ? BigInt(`0x${value}`) : refuse(name, value, "16 hexadecimal digits");
}
export const fromHash = (raw: bigint) => BigInt.asUintN(64, raw).toString(16).padStart(16, "0");

export function toChoice(value: string | undefined, name: string, choices: readonly (string | undefined)[]): number {
  const index = choices.indexOf(value);
  return index >= 0 ? index : refuse(name, value, `one of ${choices.join(", ")}`);
}

export function checkPoint(value: object, name: string): void {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    refuse(name, value, "an object with x and y");
}

/** A misspelt field would otherwise pass for one that was left out. */
export function checkFields(value: object, name: string, fields: readonly string[]): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) refuse(name, value, "an object");
  for (const key in value) {
    if (fields.includes(key)) continue;
    throw new FixstepError("invalidArgument", `${name} has no field "${key}"; it takes ${fields.join(", ")}`);
  }
}
