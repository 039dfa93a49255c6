import { FixstepError } from "./errors.js";
import type { Module } from "./module.js";

/** What a handle holds. It is apart from the handle so that it can outlast it, and be freed then. */
class Resource {
  readonly dependents = new Set<Resource>();

  constructor(
    private readonly module: Module,
    public address: number,
    private readonly destroy: (module: Module, address: number) => void,
    private readonly owner?: Resource,
  ) {
    owner?.dependents.add(this);
  }

  free(): void {
    const { address } = this;
    if (address === 0) return;
    this.address = 0;
    for (const dependent of [...this.dependents].reverse()) dependent.free();
    this.owner?.dependents.delete(this);
    this.destroy(this.module, address);
  }
}

const forgotten = new FinalizationRegistry((resource: Resource) => resource.free());

/** Something in a module's memory. It is freed by `dispose`, with its owner, or some time after it is last used. */
export class Handle {
  private readonly resource: Resource;
  /** What must stay in memory for as long as this does. */
  readonly kept: unknown[] = [];

  constructor(
    readonly module: Module,
    private readonly noun: string,
    address: number,
    destroy: (module: Module, address: number) => void,
    owner?: Handle,
  ) {
    this.resource = new Resource(module, address, destroy, owner?.resource);
    this.kept.push(owner);
    forgotten.register(this, this.resource);
  }

  get address(): number {
    const { address } = this.resource;
    if (address === 0) throw new FixstepError("staleId", `the ${this.noun} has been disposed of`);
    return address;
  }

  /** For something inside it. Disposing of either disposes of both. */
  part(noun: string, address: number): Handle {
    return new Handle(this.module, noun, address, () => this.resource.free(), this);
  }

  /** For a call to a module that may not be its own. */
  addressIn(module: Module): number {
    if (module !== this.module) throw new FixstepError("mismatch", `the ${this.noun} is of another world`);
    return this.address;
  }

  dispose(): void {
    if (this.module.isCallingBack)
      throw new FixstepError("invalidArgument", "nothing can be disposed of during a tick");
    this.resource.free();
  }
}
