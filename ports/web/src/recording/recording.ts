// Reads what apps/cli/page.cpp writes: a line of JSON, the cells, the bodies' lives and tracks, then the scenery.

import { type Bounds, Frame, type Level, type Point, type Timeline } from "../viewer/model";
import { type Life, livingAt, readLives } from "./lives";
import { type PassingWall, Scenery } from "./scenery";
import { lengthStep, NumberReader, type Track } from "./track";

/** One raw step of an angle. */
const angleStep = (2 * Math.PI) / 2 ** 32;

interface Header {
  title: string;
  tickRate: number;
  lastTick: number;
  bounds: Bounds;
  level: Omit<Level, "cells">;
  gravity: Point;
  passingWalls: PassingWall[];
  sensors: string[];
  names: string[];
}

interface BodyTracks {
  position: Track;
  heading: Track;
  /** Its progress, then its goal. */
  errand: Track;
}

export class Recording implements Timeline {
  readonly title: string;
  readonly gravity: Point;
  readonly isLive = false;
  readonly tickRate: number;
  readonly lastTick: number;
  readonly bounds: Bounds;
  private readonly lives: Life<BodyTracks>[];
  private readonly scenery: Scenery;
  private frame: Frame;
  /** Those in `frame`. */
  private living: Life<BodyTracks>[] = [];

  /** From base64 of a zlib stream. */
  static async unpack(text: string): Promise<Recording> {
    const letters = atob(text);
    const packed = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Recording(new Uint8Array(await new Response(stream).arrayBuffer()));
  }

  constructor(bytes: Uint8Array) {
    const headerEnd = bytes.indexOf(10);
    const header: Header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headerEnd)));
    const reader = new NumberReader(bytes.subarray(headerEnd + 1));
    const cells = new Uint16Array(header.level.columns * header.level.rows).map(() => reader.unsigned());
    this.title = header.title;
    this.gravity = header.gravity;
    this.tickRate = header.tickRate;
    this.lastTick = header.lastTick;
    this.bounds = header.bounds;

    this.lives = readLives(reader, header.names, () => ({
      position: reader.track(2, lengthStep),
      heading: reader.track(1, angleStep),
      errand: reader.track(3),
    }));
    this.scenery = new Scenery(reader, { ...header.level, cells }, header.sensors, header.passingWalls);
    this.frame = new Frame([], this.scenery.levelAt(0));
  }

  frameAt(tick: number): Frame {
    const living = livingAt(this.lives, tick);
    if (living.length !== this.living.length || living.some((life, index) => life !== this.living[index])) {
      const bodies = living.map(({ body }) => body);
      this.frame = new Frame(bodies, this.frame.level);
      this.living = living;
    }
    const { frame } = this;
    const whole = Math.floor(tick);
    living.forEach(({ position, heading, errand }, index) => {
      frame.x[index] = position.valueAt(tick, 0);
      frame.y[index] = position.valueAt(tick, 1);
      frame.heading[index] = heading.valueAt(tick, 0);
      frame.progress[index] = errand.valueAt(whole, 0);
      frame.goalX[index] = errand.valueAt(whole, 1) * lengthStep;
      frame.goalY[index] = errand.valueAt(whole, 2) * lengthStep;
    });
    frame.level = this.scenery.levelAt(whole);
    frame.sensors = this.scenery.sensorsAt(tick);
    return frame;
  }

  pathOf(body: number): Point[] {
    const { keys } = this.living[body].position;
    return Array.from({ length: keys.length / 3 }, (_, index) => [keys[3 * index + 1], keys[3 * index + 2]]);
  }
}
