// node bin/build.mjs [dependencies] [server] [dashboard]: brings those parts of a checkout up to date, or all of them.
import { bringUpToDate, EVERYTHING } from "./checkout.mjs";

const names = process.argv.slice(2);
await bringUpToDate(names.length > 0 ? names : EVERYTHING);
