import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { ASIDE, run } from "../run.js";

const RELEASE = "/etc/os-release";

/** The text tests draw Latin, Arabic, Chinese, Japanese and emoji, which a bare server has no fonts for. */
export const TEST_FONTS = ["fonts-dejavu-core", "fonts-liberation", "fonts-noto-cjk", "fonts-noto-color-emoji"];

/** WebKit's driver, a virtual display for it, and WebGL without a GPU. */
export const WEBKIT = ["webkit2gtk-driver", "xvfb", "xauth", "libgl1-mesa-dri", "libegl-mesa0", "libgles2"];

export const isRoot = () => process.getuid?.() === 0;

/** Not its derivatives: Ubuntu's browsers are snaps, which do not run in a container. */
export const isRootOnDebian = () =>
  isRoot() && existsSync(RELEASE) && /^ID="?debian"?$/m.test(readFileSync(RELEASE, "utf8"));

const isInstalled = (name) =>
  `${spawnSync("dpkg-query", ["-W", "-f=${Status}", name]).stdout}`.endsWith("ok installed");

/** As root on Debian, installs those of `packages` that are missing. Elsewhere they are left to the developer. */
export function ensureDebianPackages(packages) {
  const missing = isRootOnDebian() ? packages.filter((name) => !isInstalled(name)) : [];
  if (missing.length === 0) return;
  console.error(`Installing with apt: ${missing.join(" ")}`);
  const options = { ...ASIDE, env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } };
  run("apt-get", ["update", "-qq"], options);
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...missing], options);
}
