// As root on Debian, installs every program that CI needs, in one go. It runs before any npm package is installed.

import { ensureDebianPackages, TEST_FONTS, WEBKIT } from "./debian.js";

// Tiled's own rasterizer draws the pictures that the corpus's maps are compared with.
ensureDebianPackages(["chromium", "firefox-esr", "tiled", "redis-server", ...TEST_FONTS, ...WEBKIT]);
