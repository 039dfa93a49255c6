/** The mean time of recent ticks. A browser's clock is too coarse to time one. */
export class Meter {
  milliseconds = 0;
  private count = 0;

  time(tick: () => void): void {
    const start = performance.now();
    tick();
    this.count = Math.min(this.count + 1, 60);
    this.milliseconds += (performance.now() - start - this.milliseconds) / this.count;
  }
}
