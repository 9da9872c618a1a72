import { Body } from "../../world/physics/body.js";
import { Hook, type Member } from "./member.js";

/** Members in the order of adding. A Set lets them come and go in constant time, even while it is being walked. */
export type Roster = Set<Member>;

/** Finds members by hook, by class and by body. It follows from the members, so it is no part of the state. */
export class Rosters {
  readonly ticking: Roster = new Set();
  readonly drawing: Roster = new Set();
  readonly listening: Roster = new Set();
  readonly owners = new Map<Body, Member>();
  /** Those whose `setup` is running. */
  readonly arriving: Member[] = [];
  /** By prototype, for the classes that the game has asked about. */
  private readonly kinds = new Map<object, Roster>();

  constructor(private readonly members: ReadonlyMap<object, Member>) {
    for (const member of members.values()) {
      this.add(member);
      this.addBodiesOf(member);
    }
  }

  ofKind(prototype: object): Roster {
    return this.kinds.get(prototype) ?? this.gather(prototype);
  }

  ownerOf(body: Body): Member | undefined {
    return this.owners.get(body) ?? this.arriving.find(({ owned }) => owned.lastIndexOf(body) >= 0);
  }

  add(member: Member): void {
    if (member.hooks & Hook.Tick) this.ticking.add(member);
    if (member.hooks & Hook.Draw) this.drawing.add(member);
    if (member.hooks & Hook.Contact) this.listening.add(member);
    for (let kind = member.entity; (kind = Object.getPrototypeOf(kind));) this.kinds.get(kind)?.add(member);
  }

  remove(member: Member): void {
    this.ticking.delete(member);
    this.drawing.delete(member);
    this.listening.delete(member);
    for (let kind = member.entity; (kind = Object.getPrototypeOf(kind));) this.kinds.get(kind)?.delete(member);
  }

  addBodiesOf(member: Member): void {
    for (const thing of member.owned) if (thing instanceof Body) this.owners.set(thing, member);
  }

  removeBodiesOf(member: Member): void {
    for (const thing of member.owned) if (thing instanceof Body) this.owners.delete(thing);
  }

  private gather(prototype: object): Roster {
    const roster: Roster = new Set();
    for (const member of this.members.values()) {
      if (!member.isDestroyed && Object.prototype.isPrototypeOf.call(prototype, member.entity)) roster.add(member);
    }
    this.kinds.set(prototype, roster);
    return roster;
  }
}
