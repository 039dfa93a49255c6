import { Script } from "playcanvas";
import type { World } from "../engine/world.js";
import type { Plane } from "./plane.js";
import { FixstepWorld } from "./world.js";

/** A script that has something in a world for as long as it is enabled. */
export abstract class MemberScript<Id> extends Script {
  private joined?: { host: FixstepWorld; user: number; id: Id };

  /** Its id in the engine. */
  get id(): Id {
    return this.join().id;
  }

  /** The engine's own world. */
  get world(): World {
    return this.join().host.world;
  }

  protected get plane(): Plane {
    return this.join().host.plane;
  }

  initialize(): void {
    this.join();
    this.on("enable", () => this.join());
  }

  /** @internal */
  forget(): void {
    this.joined = undefined;
  }

  protected abstract add(host: FixstepWorld, user: number): Id;
  protected abstract remove(world: World, id: Id): void;
  protected added(_host: FixstepWorld): void {}

  /** Another script may need it before it is initialised, so it joins on first use. */
  private join() {
    if (this.joined) return this.joined;
    if (!this.enabled) throw new Error(`"${this.entity.name}" is disabled, so it is in no world`);
    const host = FixstepWorld.of(this);
    const user = host.admit(this);
    try {
      this.joined = { host, user, id: this.add(host, user) };
    } catch (error) {
      host.dismiss(user);
      throw Object.assign(error as Error, { message: `"${this.entity.name}": ${(error as Error).message}` });
    }
    const { joined } = this;
    this.added(host);
    // A script is also disabled just before it is destroyed.
    this.once("disable", () => {
      if (this.joined !== joined) return;
      this.remove(host.world, joined.id);
      host.dismiss(user);
      this.forget();
    });
    return joined;
  }
}
