export interface Quaternion {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** The same angle in (-180, 180]. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.ceil(degrees / 360 - 0.5) + 0;
}

/**
 * How far a rotation is turned about +Y, in (-180, 180], where forward is -Z. Roll and any pitch within ±90° leave it
 * alone, and the quaternion may have any length. It needs no `init`.
 */
export function yawDegrees({ x, y, z, w }: Quaternion): number {
  const degrees = (Math.atan2(2 * (x * z + w * y), w * w + z * z - x * x - y * y) * 180) / Math.PI;
  return degrees <= -180 ? 180 : degrees + 0;
}
