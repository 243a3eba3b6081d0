// npm runs this before it packs, and when it installs Stockade from a git URL: both need the build. It also runs it
// after a plain `npm install` in a checkout, which does not.
import { bringUpToDate, EVERYTHING, ROOT } from "./checkout.mjs";

const { npm_command: command, INIT_CWD: startedIn = "" } = process.env;
if (command === "pack" || command === "publish" || !startedIn.startsWith(ROOT)) await bringUpToDate(EVERYTHING);
