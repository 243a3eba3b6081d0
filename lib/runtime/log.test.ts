import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../test/context";
import { createLog } from "./log";

it("logs what failed, and none of the values that a driver's error carries", async () => {
  const { home, redis, close } = await openTestContext();
  onTestFinished(close);
  const lines: string[] = [];
  const log = createLog("info", { write: (line) => lines.push(line) });

  const queryError = await home.execute(sql`SELECT ${"hunter2"} FROM nowhere`).catch((error) => error);
  log.error({ err: queryError }, "A query failed");
  log.error(queryError);
  log.error({ err: await redis.auth("nobody", "hunter2").catch((error) => error) });
  log.error({ err: new Error("No answer from amqp://app:hunter2@broker/") }, "A connection failed");

  expect(lines.join("")).not.toContain("hunter2");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: "error", msg: "A query failed", err: { cause: { code: "ER_NO_SUCH_TABLE" } } },
    { msg: "Failed query: SELECT ? FROM nowhere" },
    { msg: expect.stringContaining("WRONGPASS") },
    { err: { message: "No answer from amqp://app:***@broker/" } },
  ]);
});
