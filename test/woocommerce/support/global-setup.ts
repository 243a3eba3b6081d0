import { bringUpToDate } from "../../../bin/checkout.mjs";
import { installBrowser } from "../../../e2e/support/browser";

/** Before any worker starts, since each looks for the browser as it reads the configuration. */
export default async function globalSetup(): Promise<void> {
  await bringUpToDate(["server"]);
  await installBrowser();
}
