import type { Camera } from "./camera";
import { type Sensor, SensorState } from "./model";
import { addRoundedBox } from "./shapes";
import { theme } from "./theme";

/** An outline that is filled while a body is inside, and dotted while the sensor is disabled. */
export function drawSensor(context: CanvasRenderingContext2D, sensor: Sensor, camera: Camera): void {
  context.beginPath();
  addRoundedBox(context, camera.toPixel(sensor.position), sensor, camera.scale);
  if (sensor.state !== SensorState.disabled) {
    context.fillStyle = theme.sensor + (sensor.state === SensorState.occupied ? "70" : "14");
    context.fill();
  }
  context.lineWidth = 1.5;
  context.strokeStyle = theme.sensor;
  context.setLineDash(sensor.state === SensorState.disabled ? [1, 5] : []);
  context.stroke();
  context.setLineDash([]);
}
