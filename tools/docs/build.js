// node tools/docs/build.js <manual | api | pagefind>
// The dev server runs this apart from itself, since TypeDoc would hold it still for seconds.

import { DOCS_PARTS } from "./parts.js";

await DOCS_PARTS[process.argv[2]]();
