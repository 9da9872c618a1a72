// Tells entities of the contacts that have begun.

import type { Contact } from "../../world/physics/contacts.js";
import type { SceneContext } from "../scenes/scene.js";
import type { EntityHost } from "./entity.js";
import { Hook, type Member } from "./member.js";
import type { Rosters } from "./rosters.js";

interface Notice {
  member: Member;
  contact: Contact;
  /** The same contact as the other body's entity sees it, if that listens too. */
  twin?: Notice;
  isDelivered: boolean;
}

/** In the order in which the entities were added. */
function gather({ world }: SceneContext, { owners }: Rosters): Notice[] {
  const contacts = world.simulation.contactReader.begunWhere(
    (body) => ((owners.get(body)?.hooks ?? 0) & Hook.Contact) !== 0,
  );
  const notices = contacts.map((contact): Notice => ({
    member: owners.get(contact.body)!,
    contact,
    isDelivered: false,
  }));
  for (let index = 1; index < notices.length; index++) {
    const [first, second] = [notices[index - 1], notices[index]];
    if (first.twin || first.contact.body !== second.contact.other || first.contact.other !== second.contact.body)
      continue;
    first.twin = second;
    second.twin = first;
  }
  return notices.sort((a, b) => a.member.serial - b.member.serial);
}

/**
 * A shot that removes itself must still be felt by what it hit, and by nothing else. So a contact with something that
 * has gone is delivered only if its other side has heard of it. Returns those who have removed themselves.
 */
export function deliverContacts(scene: EntityHost, rosters: Rosters): Member[] {
  const { context } = scene;
  const leavers: Member[] = [];
  for (const notice of gather(context, rosters)) {
    const { member, contact, twin } = notice;
    const isOtherGone = contact.other.isDestroyed || rosters.owners.get(contact.other)?.isDestroyed;
    if (member.isDestroyed || contact.body.isDestroyed || (isOtherGone && !twin?.isDelivered)) continue;
    scene.beginCallback();
    notice.isDelivered = member.isBusy = true;
    member.entity.onContact?.(context, contact);
    member.isBusy = false;
    if (member.isDestroyed) leavers.push(member);
  }
  return leavers;
}
