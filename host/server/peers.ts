import { SprocketError } from "../common/errors.js";

/** The optional packages, at the versions of package.json's `peerDependencies`. */
const PACKAGES = {
  server: "@colyseus/core@0.18 @colyseus/ws-transport@0.18 @colyseus/schema@5 express",
  redis: "@colyseus/redis-presence@0.18 @colyseus/redis-driver@0.18",
};

/** Runs an import, and says what to install if it finds nothing. */
export async function importPeer<Module>(load: () => Promise<Module>, group: keyof typeof PACKAGES): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if ((cause as { code?: string }).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const message = `The server needs packages that are not installed. Run: npm install ${PACKAGES[group]}`;
    throw new SprocketError("UNSUPPORTED_PLATFORM", message, { cause });
  }
}
