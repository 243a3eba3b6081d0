import type { TestProject } from "vitest/node";
import { startThrowawayMysql, startThrowawayRedis } from "./throwaway-stores";

declare module "vitest" {
  interface ProvidedContext {
    databaseUrl: string;
    redisUrl: string;
  }
}

export default async function startSharedStores(project: TestProject): Promise<() => Promise<void>> {
  const [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
  project.provide("databaseUrl", mysql.url);
  project.provide("redisUrl", redis.url);
  return async () => {
    await Promise.all([mysql.close(), redis.close()]);
  };
}
