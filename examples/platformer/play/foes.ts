import { box, type Character, circle } from "sprocket2d";
import { COLORS } from "../look.js";
import type { Context } from "./assets.js";
import { burst, jolt, Layer } from "./effects.js";
import type { Hero } from "./hero.js";
import { SENSOR, Thing } from "./thing.js";

const STOMP_POINTS = 50;
const BOUNCE_SPEED = { held: 350, plain: 230 };
const BEETLE_SPEED = 28;
/** How far a beetle strays from where the map puts it. */
const BEETLE_RANGE = 52;

export class Saw extends Thing {
  setup(context: Context): void {
    const animation = context.assets.art.clip("saw");
    this.place(context, circle({ radius: 8 }), 0, { animation }, { type: "kinematic", ...SENSOR });
    this.shuttle(context, this.object.points[1], 50);
  }

  override meet(_: Context, hero: Hero): void {
    hero.hurt(this.body.x);
  }
}

/** A foe that can be stomped. */
abstract class Bug extends Thing {
  protected abstract readonly color: string;

  override meet(context: Context, hero: Hero): void {
    const { world, entities, input, audio, assets, time } = context;
    const { body, sprite } = this;
    // A blow throws him into the air too, and that is no stomp.
    const isFromAbove = hero.mode !== "stunned" && !hero.body.isGrounded && hero.body.y < body.y - 5;
    if (!isFromAbove) return hero.hurt(body.x);

    hero.launch(input.isDown("jump") ? BOUNCE_SPEED.held : BOUNCE_SPEED.plain);
    hero.award(STOMP_POINTS, body);
    audio.play(assets.stomp);
    jolt(context, 2);
    burst(context, "debris", body, 12, this.color);
    burst(context, "sparkle", body, 6);
    const remains = world.addSprite({ image: sprite.image, x: body.x, y: body.y, flipY: true, layer: Layer.effects });
    const fall = { duration: 0.8, ease: "backIn", onComplete: [remains, "destroy"] } as const;
    time.tween(remains, { y: body.y + 150, angle: 3 }, fall);
    entities.remove(this);
  }
}

export class Moth extends Bug {
  protected readonly color = COLORS.peach;

  setup(context: Context): void {
    const options = { type: "kinematic", x: this.object.x - 28, ...SENSOR } as const;
    this.place(context, box({ width: 14, height: 9 }), 22, { animation: context.assets.art.clip("moth") }, options);
    this.shuttle(context, { x: 56, y: 10 }, 30);
  }
}

export class Beetle extends Bug {
  declare body: Character;
  protected readonly color = COLORS.red;
  private direction = -1;

  setup({ world, assets }: Context): void {
    const { x, y } = this.object;
    const sensors = [box({ width: 14, height: 9, sensor: true })];
    this.body = world.addCharacter({ character: assets.beetle, x, y: y - 5, sensors });
    this.sprite = world.addSprite({ body: this.body, animation: assets.art.clip("beetle"), layer: Layer.cast });
  }

  tick({ world }: Context): void {
    const { body, direction } = this;
    const ahead = { x: body.x + 8 * direction, y: body.y, dx: 0, dy: 22, ignore: body };
    const isAtEdge = body.isGrounded && !world.castRay(ahead);
    const isAtWall = (body.wall?.normalX ?? 0) * direction < 0;
    if (isAtEdge || isAtWall || (body.x - this.object.x) * direction > BEETLE_RANGE) this.direction = -direction;
    body.vx = BEETLE_SPEED * this.direction;
    this.sprite.flipX = this.direction < 0;
  }
}
