import { run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { repairs } from "../../db/schema/repairs";
import type { Mending } from "../records/kind";
import type { Findings } from "./findings";

const PROBLEMS_RECORDED = 10;

/** For the Sync page, in the transaction that mends them. */
export async function recordRepair(
  { connection, shopId, actor, atMs }: Mending,
  { problems }: Findings,
): Promise<void> {
  const row = {
    shopId,
    atMs,
    actor,
    problemCount: problems.length,
    problems: problems.slice(0, PROBLEMS_RECORDED),
  };
  await run(connection, insertRows(repairs, [row]));
}
