/**
 * Under `webpack serve`, a saved source file, picture, sound, map or config goes into the running game, which keeps its
 * state. In a build it does nothing.
 */
export class LiveEditingPlugin {
  /** Called by webpack, with its compiler. */
  apply(compiler: object): void;
}
