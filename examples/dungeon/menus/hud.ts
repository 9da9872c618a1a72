import { controlsOf, defineScene, distance, type Scene } from "sprocket2d";
import { ASSETS, COLORS, type Drawing, SEAT_COLORS } from "../assets.js";
import { HEARTS } from "../play/hero.js";
import type { Party } from "../play/party.js";
import { Fixture } from "../play/props.js";
import { MINIMAP } from "../play/vault.js";
import { bag } from "./bag.js";
import { dialogue } from "./dialogue.js";
import { pause } from "./pause.js";
import { applyTheme, choice } from "./theme.js";

const EARSHOT = 24;

/** The villager who stands by a seat's knight. */
function villagerBy(party: Party, seat: number): Fixture | undefined {
  const hero = party.heroes[seat];
  const fixtures = [...party.context.entities.all(Fixture)];
  return hero && fixtures.find(({ isVillager, place }) => isVillager && distance(place, hero.body) < EARSHOT);
}

function drawKnights({ screen, assets: { art } }: Drawing, { heroes }: Party): void {
  heroes
    .filter((hero) => hero !== undefined)
    .forEach(({ seat, hearts }, line) => {
      const y = 5 + 12 * line;
      screen.rect({ x: 4, y: y + 1, width: 3, height: 7, color: SEAT_COLORS[seat] });
      for (let heart = 0; heart < HEARTS; heart++) {
        screen.image(art.frame("heart"), { x: 9 + 10 * heart, y, tint: heart < hearts ? "#fff" : COLORS.pitch });
      }
    });
}

function drawVault({ screen, assets: { font } }: Drawing, { vault, journey }: Party): void {
  if (!vault) return;
  const radius = MINIMAP.width / 2;
  const middle = { x: MINIMAP.x + radius, y: MINIMAP.y + radius };
  screen.circle({ ...middle, radius: radius + 1, stroke: 2, color: COLORS.stone });
  screen.text(`Floor ${journey.floor}`, { font, x: middle.x, y: 70, align: "center", color: COLORS.steel });
  const { pattern, health, fullHealth } = vault.king;
  if (!pattern?.isActive) return;
  screen.rect({ x: 159, y: 251, width: 162, height: 6, color: COLORS.ink });
  screen.rect({ x: 160, y: 252, width: (160 * health) / fullHealth, height: 4, color: COLORS.amber });
  screen.text("The Cinder King", { font, x: 240, y: 240, align: "center", color: COLORS.gold });
}

function hintFor({ input }: Drawing, party: Party): string {
  const key = (action: string): string => controlsOf(input).prompt(action);
  if (party.next?.outcome === "lost") return "The dark takes you...";
  if (party.heroes[input.index]?.hearts === 0) return "You are down. A friend who stands by you can lift you";
  if (party.vault || input.lastDevice === "touch") return "";
  if (villagerBy(party, input.index)) return `${key("attack")}: talk`;
  if (!party.heroes[input.index]) return "Move to come in";
  return ["attack", "dash", "crouch", "bag"].map((action) => `${key(action)}: ${action}`).join("    ");
}

export const hud: Scene<Party, Party> = defineScene({
  name: "hud",
  local: true,
  assets: ASSETS,
  setup(context, party: Party) {
    const { ui, scenes } = context;
    applyTheme(context);
    const buttons = [choice("Menu", [scenes, "push", pause]), choice("Bag", [scenes, "push", bag, party])];
    buttons.forEach((each, index) =>
      Object.assign(ui.add(each), { anchor: "top", x: 24 - 48 * index, y: 3, width: 40, height: 16, focusable: false }),
    );
    return party;
  },
  tick({ input, scenes }, party) {
    if (scenes.stack.at(-1) !== hud) return;
    for (const player of input.players) {
      const speaker = player.isPressed("attack") && villagerBy(party, player.index)?.name;
      if (player.isPressed("pause")) return scenes.push(pause);
      if (player.isPressed("bag")) return scenes.push(bag, party);
      if (speaker) return scenes.push(dialogue, { speaker, journey: party.journey });
    }
  },
  draw(context, party) {
    const {
      screen,
      scenes,
      assets: { art, font },
    } = context;
    drawKnights(context, party);
    drawVault(context, party);
    screen.image(art.frame("coin"), { x: 78, y: 6 });
    screen.text(`${party.journey.coins}`, { font, x: 89, y: 5, color: COLORS.gold });
    const hint = scenes.stack.at(-1) === hud ? hintFor(context, party) : "";
    screen.text(hint, { font, x: 240, y: 258, align: "center", color: COLORS.white });
  },
});
