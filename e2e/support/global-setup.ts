import { bringUpToDate } from "../../bin/checkout.mjs";
import { startThrowawayMysql, startThrowawayRedis } from "../../test/throwaway-stores";
import { installBrowser } from "./browser";

export default async function prepare(): Promise<() => Promise<void>> {
  await bringUpToDate(["server", "dashboard"]);
  await installBrowser();
  const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
  // The environment is how Playwright hands values to its workers.
  process.env.E2E_DATABASE_URL = mysql.url;
  process.env.E2E_REDIS_URL = redis.url;
  return async () => {
    await Promise.all([mysql.close(), redis.close()]);
  };
}
