import { desc, eq, isNull, type SQL } from "drizzle-orm";
import { apiKeys } from "../../db/schema/api-keys";
import type { Caller } from "../../engine/types";
import type { KeySummary } from "../../stock/access/api-key";
import type { Result } from "../../stock/results";
import { defineRead, NO_INPUT } from "../use-case";

/** Whose keys: a shop's, or the platform's. */
export type KeyOwner = Pick<Caller, "shop"> | "platform";

export function ownedBy(owner: KeyOwner): SQL {
  return owner === "platform" ? isNull(apiKeys.shopId) : eq(apiKeys.shopId, owner.shop.id);
}

export const listKeys = defineRead(
  { input: NO_INPUT, role: "owner" },
  async (context, owner: KeyOwner): Promise<Result<{ keys: KeySummary[] }>> => {
    const rows = await context.home.select().from(apiKeys).where(ownedBy(owner)).orderBy(desc(apiKeys.id));
    const keys = rows.map(({ id, name, access, ending, createdAtMs, revokedAtMs }) => ({
      id,
      name,
      access,
      ending,
      createdAt: new Date(createdAtMs).toISOString(),
      revokedAt: revokedAtMs === null ? null : new Date(revokedAtMs).toISOString(),
    }));
    return { ok: true, keys };
  },
);
