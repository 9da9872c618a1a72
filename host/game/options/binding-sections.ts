// The options screen's tables of bindings: one for each device of each player, with a row for each action.

import type { CompositeBinding } from "../../input/bindings.js";
import { type BindingConflict, clash } from "../../input/controls/conflicts.js";
import { controlsOf } from "../../input/controls/controls.js";
import type { Input } from "../../input/input.js";
import type { Widget } from "../../ui/tree/widget.js";
import { directionsLike, directionsOf, FIELD_DEVICES, keyBinding } from "../../ui/widgets/key-binding.js";
import { label } from "../../ui/widgets/label.js";
import { column, row } from "../../ui/widgets/panel.js";
import type { Words } from "./words.js";

type Device = "keyboard" | "gamepad";

/** What a row binds. */
interface Subject {
  action: string;
  context: string | undefined;
  direction: keyof CompositeBinding | undefined;
}

export interface Section {
  title: string;
  rows: Widget[];
}

const FIELDS_ACROSS = 2;
/** In font sizes. */
const GAP = 0.35;

export class BindingSections {
  /** Each row's fields, which the screen makes as wide as it has room for. */
  readonly fields: Widget[] = [];
  readonly sections: Section[];

  /** `onChange` gets the warning that a change calls for, or "". */
  constructor(
    players: readonly Input[],
    private readonly actions: readonly string[],
    private readonly words: Words,
    private readonly em: number,
    private readonly onChange: (warning: string) => void,
  ) {
    this.sections = players.flatMap((input, player) =>
      (["keyboard", "gamepad"] as const)
        .filter(
          (device) => actions.length > 0 && FIELD_DEVICES[device].some((kind) => input.own.devices.includes(kind)),
        )
        .map((device) => {
          const title = players.length > 1 ? `${words.player(player + 1)}, ${words[device]}` : words[device];
          return {
            title,
            rows: this.subjectsOf(input).map((subject) => this.row(input, player, device, subject, title)),
          };
        }),
    );
  }

  /** An action's usual bindings, and those of each context that has its own; for a vector or an axis, by direction. */
  private subjectsOf({ own: { keymap }, system }: Input): Subject[] {
    return this.actions.flatMap((action) => {
      const overriding = system.catalog
        .contextNames()
        .filter((name) => keymap.scopeOf(action, name) === name && keymap.defaultsOf(action, name).length > 0);
      return [undefined, ...overriding].flatMap((context) => {
        const bindings = [...keymap.defaultsOf(action, context), ...keymap.bindingsOf(action, context)];
        const directions = bindings.length > 0 ? new Set(bindings.flatMap(directionsLike)) : [undefined];
        return [...directions].map((direction) => ({ action, context, direction }));
      });
    });
  }

  /** It has a field for every binding that the action has or comes with, and at least one pair. */
  private row(input: Input, player: number, device: Device, subject: Subject, title: string): Widget {
    const { words, em } = this;
    const { action, context, direction } = subject;
    const { keymap } = input.own;
    const controls = controlsOf(input);
    const counts = [keymap.defaultsOf(action, context), keymap.bindingsOf(action, context)].map(
      (bindings) =>
        bindings.filter(
          (binding) =>
            directionsLike(binding).includes(direction) && FIELD_DEVICES[device].includes(controls.deviceOf(binding)),
        ).length,
    );
    const text = words.action(action, direction) + (context ? ` (${words.context(context)})` : "");
    const field = (slot: number): Widget =>
      keyBinding({
        ...subject,
        player,
        device,
        slot,
        width: "fill",
        name: `${text}, ${title}${slot > 0 ? ` ${slot + 1}` : ""}`,
        prompt: device === "keyboard" ? words.pressKey : words.pressButton,
        emptyText: words.unbound,
        onChange: (binding, conflicts) => {
          const names = conflicts.flatMap((conflict) => this.namesOf(conflict, binding, subject));
          this.onChange(names.length > 0 ? words.conflict(controls.label(binding), [...new Set(names)]) : "");
        },
        onClear: () => this.onChange(""),
      });
    const pairs = Array.from({ length: Math.ceil(Math.max(...counts, 1) / FIELDS_ACROSS) }, (_, pair) =>
      row({ gap: GAP * em, children: [field(FIELDS_ACROSS * pair), field(FIELDS_ACROSS * pair + 1)] }),
    );
    const fields = column({ gap: GAP * em, children: pairs });
    this.fields.push(fields);
    return row({ gap: GAP * em, children: [label({ text, width: "fill" }), fields] });
  }

  /** What the player knows a conflicting action as: the name of its row. */
  private namesOf({ action, binding, player }: BindingConflict, input: string, changed: Subject): string[] {
    const { words } = this;
    const sides = Object.entries(directionsOf(binding) ?? {}).filter(([, chord]) => clash(chord, input));
    const directions = sides.length > 0 ? sides.map(([side]) => side) : [undefined];
    return directions
      .filter((side) => action !== changed.action || player !== undefined || side !== changed.direction)
      .map((side) => words.action(action, side) + (player === undefined ? "" : ` (${words.player(player + 1)})`));
  }
}
