// What saves know of each arena. A list that is added to a module's root record needs nothing here.

import { SprocketError } from "../../common/errors.js";
import { kindOf, type StateDeclaration } from "../../common/state.js";
import { type Arena, listsIn } from "../../core/arena.js";
import { CrowdLayout } from "../../core/generated/character.js";
import { Keep, RawListField } from "../../core/generated/memory.js";
import { NavigationLayout } from "../../core/generated/navigation.js";
import { ParticlesLayout } from "../../core/generated/particles.js";
import { WorldField, WorldLayout } from "../../core/generated/physics.js";
import { BLOCK_BITS, SpritesLayout } from "../../core/generated/sprites.js";
import { LandLayout, TilesLayout } from "../../core/generated/tiles.js";
import type { Layout } from "../../core/layout.js";
import { mixText } from "../../math/hash.js";
import type { KernelInstance } from "../../world/kernels/instance.js";
import type { ParticleSystem } from "../../world/particles/system.js";
import type { Simulation } from "../../world/physics/simulation.js";
import type { SpriteStore } from "../../world/sprites/store.js";
import type { BinaryReader } from "../file/binary-part.js";
import type { SavedList } from "../file/document.js";
import { quoted, tooNew } from "../file/refusals.js";
import { headerOf, listsByName, listsByNumber, type NamedList } from "./catalog.js";
import { Inspection } from "./checks.js";
import { bytesOfList, loadList } from "./lists.js";
import { checkNavigation, checkPhysics, checkPlaces, checkSprites } from "./rules.js";

interface Owner<Part> {
  readonly layout: Layout;
  /** Lists that snapshots keep, but that mean nothing to another process. */
  readonly omits?: readonly string[];
  /** Grows the lists that are not saved, where the module counts on their room. `count` gives a saved list's length. */
  makeRoom?(part: Part, count: (path: string) => number): void;
  check?(lists: Inspection): void;
}

const BLOCK = 1 << BLOCK_BITS;

const physics: Owner<Simulation> = {
  layout: WorldLayout,
  check: checkPhysics,
  omits: ["broadphase.statics"],
  makeRoom(simulation, count) {
    const { wasm, address, core } = simulation;
    wasm.reserveBodies(address, count("bodies"), count("shapes"), count("hulls"));
    const contacts = simulation.addressOf(WorldField.contacts);
    core.heap.reserveList(contacts, count("contacts"));
    for (const list of [WorldField.awakeContacts, WorldField.ending]) {
      core.heap.reserveList(simulation.addressOf(list), headerOf(simulation.arena, contacts, RawListField.capacity));
    }
  },
};

const sprites: Owner<SpriteStore> = {
  layout: SpritesLayout,
  check(lists) {
    checkSprites(lists);
    const slots = BLOCK * Math.ceil(lists.count("records") / BLOCK);
    for (const column of ["x", "y", "angle", "flash"]) lists.expect(lists.count(column) === slots, column);
  },
  makeRoom({ wasm, address }, count) {
    wasm.reserveSprites(address, count("records"));
    for (let made = count("records"); made > 0; made--) wasm.addSprite(address);
  },
};

const particles: Owner<ParticleSystem> = {
  layout: ParticlesLayout,
  makeRoom({ wasm, address }, count) {
    for (let made = count("emitters"); made > 0; made--) wasm.addEmitter(address, 0);
  },
};

/** By the names of their declarations. */
const OWNERS: Readonly<Record<string, Owner<never>>> = {
  Physics: physics,
  SpriteStore: sprites,
  characters: { layout: CrowdLayout },
  land: { layout: LandLayout, omits: ["edition"], check: (lists) => checkPlaces(lists, "live") },
  navigation: { layout: NavigationLayout, check: checkNavigation },
  particles,
  tiles: { layout: TilesLayout, check: (lists) => checkPlaces(lists, "edits.places") },
};

const nameOf = (owner: object): string => (kindOf(owner) as StateDeclaration).name;

/** The lists of an arena that a save holds. */
export function listsOf(owner: object, arena: Arena): NamedList[] {
  const name = nameOf(owner);
  if (name === "KernelInstance") return listsOfKernel(owner as KernelInstance);
  const { layout, omits = [] } = OWNERS[name] ?? {};
  if (layout) return listsByName(arena, layout).filter(({ path }) => !omits.includes(path));
  if (listsIn(arena).some((list) => headerOf(arena, list, RawListField.keep) === Keep.State)) {
    throw new Error(`Saves have no layout for the lists of ${name}.`);
  }
  return [];
}

const STATICS = "static data of build ";

/** Its static data holds its constants too, so only the build that wrote it may have it back. */
function listsOfKernel({ arena, binary }: KernelInstance): NamedList[] {
  return listsByNumber(arena).map((list) => {
    const isStatics = headerOf(arena, list.address, RawListField.keep) === Keep.Cosmetic;
    return isStatics ? { ...list, path: STATICS + mixText(0, binary.wasm) } : list;
  });
}

function checkKernel({ binary }: KernelInstance, lists: NamedList[], saved: readonly SavedList[]): void {
  const formOf = (path: string, type: string | undefined): string =>
    path.startsWith(STATICS) ? "" : `${path} ${type}`;
  const present = lists.map(({ path, record }) => formOf(path, record.fields[""][1]));
  if (String(present) === String(saved.map(({ path, fields }) => formOf(path, fields[0]?.[1])))) return;
  const message = `The lists and states of the kernel ${binary.name} have changed since the save was made.`;
  throw new SprocketError("KERNEL_MISMATCH", message);
}

export function loadLists(owner: object, arena: Arena, saved: readonly SavedList[], binary: BinaryReader): void {
  const name = nameOf(owner);
  const lists = listsOf(owner, arena);
  if (name === "KernelInstance") checkKernel(owner as KernelInstance, lists, saved);
  const contents = saved.map((list) => bytesOfList(list, binary));
  OWNERS[name]?.makeRoom?.(owner as never, (path) => saved.findLast((list) => list.path === path)?.length ?? 0);
  saved.forEach((list, index) => {
    const target = lists.find(({ path }) => path === list.path);
    if (target) loadList(arena, target, list, contents[index]);
    else if (!list.path.startsWith(STATICS)) tooNew(`the list ${quoted(list.path)} of ${name}`);
  });
  const inspection = new Inspection(arena, lists);
  inspection.freeSlots();
  OWNERS[name]?.check?.(inspection);
}
