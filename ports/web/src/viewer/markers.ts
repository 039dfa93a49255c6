import type { Camera } from "./camera";
import type { Marker } from "./model";
import { addLine, addRoundedBox } from "./shapes";
import { theme } from "./theme";

/** With more than this many in view, names would hide the level. */
const mostLabels = 150;

/** Draws spawn points as crosses, and sensors and lines in outline. */
export function drawMarkers(context: CanvasRenderingContext2D, markers: readonly Marker[], camera: Camera): void {
  const path = new Path2D();
  const labels: [name: string, x: number, y: number][] = [];
  for (const marker of markers) {
    const [x, y] = camera.toPixel(marker.position);
    const height = marker.halfSize[1] + marker.radius;
    if (marker.points.length > 0) {
      addLine(path, marker.points, camera);
      if (height > 0) path.closePath();
    } else if (height > 0) {
      addRoundedBox(path, [x, y], marker, camera.scale);
    } else {
      path.moveTo(x - 5, y);
      path.lineTo(x + 5, y);
      path.moveTo(x, y - 5);
      path.lineTo(x, y + 5);
    }
    if (x > 0 && x < camera.width && y > 0 && y < camera.height) {
      labels.push([marker.name, x, Math.max(y - Math.max(height * camera.scale, 5) - 4, 12)]);
    }
  }
  context.lineWidth = 1.5;
  context.strokeStyle = context.fillStyle = theme.sensor;
  context.stroke(path);
  if (labels.length > mostLabels) return;
  context.font = "11px system-ui, sans-serif";
  context.textAlign = "center";
  for (const [name, x, y] of labels) context.fillText(name, x, y, 200);
}
