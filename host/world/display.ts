import type { Rect } from "../common/geometry.js";
import type { Typesetter } from "../text/typesetter.js";

/** What a world knows of where it is shown. */
export interface Display {
  /** The logical size. */
  readonly width: number;
  readonly height: number;
  /** The part of the logical plane that shows. */
  readonly visible: Readonly<Rect>;
  /** A world made on its own has none. */
  readonly typesetter?: Typesetter;
  /** Online, whether a seat's player is at this machine. Otherwise they all are. */
  isLocalSeat?(seat: number): boolean;
}
