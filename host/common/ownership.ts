/** Something that an entity can own. Destroying it a second time does nothing. */
export interface Possession {
  destroy(): void;
}

/** Notes what is made while an entity is being set up. A scene's world, clock, UI and sounds share one. */
export class Ownership {
  /** Undefined at any other time. */
  made: Possession[] | undefined = undefined;

  /** From now on, what is made goes in `made`. Gives where it went before. */
  collectIn(made: Possession[] | undefined): Possession[] | undefined {
    const outer = this.made;
    this.made = made;
    return outer;
  }

  claim<Made extends Possession>(thing: Made): Made {
    this.made?.push(thing);
    return thing;
  }
}
