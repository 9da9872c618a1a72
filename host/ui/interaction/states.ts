// The one state machine behind every interactive widget.

/** What a widget looks like. */
export type WidgetState = "normal" | "hover" | "pressed" | "disabled";

/** How the pointer stands with a widget. */
export type PointerState = Exclude<WidgetState, "disabled">;

/** A finger cannot hover, so it has signals of its own. `cancel` is also a release outside. */
export type PointerCue = "enter" | "leave" | "press" | "release" | "touch" | "lift" | "cancel";

export type Effect = "hoverSound" | "pressSound" | "click";

/** By state and signal: the next state, and what else happens. Any other signal changes nothing. */
export const TRANSITIONS: Record<PointerState, Partial<Record<PointerCue, [next: PointerState, effect?: Effect]>>> = {
  normal: {
    enter: ["hover", "hoverSound"],
    touch: ["pressed", "pressSound"],
  },
  hover: {
    leave: ["normal"],
    press: ["pressed", "pressSound"],
    touch: ["pressed", "pressSound"],
    cancel: ["normal"],
  },
  pressed: {
    release: ["hover", "click"],
    lift: ["normal", "click"],
    cancel: ["normal"],
  },
};
