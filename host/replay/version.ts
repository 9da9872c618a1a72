/** As in package.json; a test keeps them equal. */
export const ENGINE_VERSION = "0.2.0";
