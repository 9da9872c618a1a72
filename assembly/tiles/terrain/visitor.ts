/** A body that is about to move by itself, outside the physics step: a character. */
@unmanaged
export class Visitor {
  body!: i32;
  /** How far its middle may get. */
  travel!: f32;
}
