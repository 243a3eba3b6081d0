import { eq } from "drizzle-orm";
import { shopDirectory } from "../../db/schema/shops";
import { webhooks } from "../../db/schema/webhooks";
import { CreateWebhook } from "../../stock/commands/webhooks";
import { MAX_WEBHOOKS } from "../../stock/limits";
import { EVENT_TYPES } from "../../stock/records/events";
import { invalidRequest, type WriteResult } from "../../stock/results";
import { PRIVATE_ADDRESS } from "../../stock/views/webhooks";
import { fingerprintOf, randomId } from "../../util/ids";
import { readEvents } from "../history/read-events";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { changeWebhooksAs, holderOf, type Manager } from "./holders";
import { newWebhookSecret } from "./sender";

export type SecretResult = WriteResult<{ id: string; secret: string }>;

const TOO_MANY = invalidRequest([{ path: [], message: `A shop can have ${MAX_WEBHOOKS} webhooks; delete one first` }]);

/** It starts from now. */
export const createWebhook = defineWrite(
  { input: CreateWebhook, role: "owner", key: "write" },
  async (context, caller: Manager, command): Promise<SecretResult> => {
    const address = new URL(command.url);
    if (context.webhooks.guard.refuses(address)) return invalidRequest([{ path: ["url"], message: PRIVATE_ADDRESS }]);
    const now = await readEvents(context, caller, { after: "now", limit: 1 });
    if (!now.ok) return now;

    const [shopId, key, url] = [caller.shop.id, randomId(), address.href];
    const id = command.id ?? `wh_${key}`;
    const types = command.types ? EVENT_TYPES.filter((type) => command.types?.includes(type)) : null;
    const fingerprint = fingerprintOf([caller.actor, url, types]);
    const holder = holderOf(caller);
    return orUnavailable(context, () =>
      changeWebhooksAs(context, caller, async (tx): Promise<SecretResult> => {
        // Keeps the count true, and the shop from being deleted meanwhile.
        const [shop] = await tx
          .select({ id: shopDirectory.id })
          .from(shopDirectory)
          .where(eq(shopDirectory.id, shopId))
          .for("update");
        if (!shop) return { ok: false, code: "not_found", what: "shop" };
        const others = await tx.select().from(webhooks).where(eq(webhooks.shopId, shopId));
        const earlier = others.find((other) => other.id === id);
        if (earlier?.fingerprint === fingerprint) return { ok: true, id, secret: earlier.secret, replayed: true };
        if (earlier) return { ok: false, code: "id_reused" };
        if (others.length >= MAX_WEBHOOKS) return TOO_MANY;
        const made = { secret: newWebhookSecret(), cursor: Number(now.nextCursor), createdAtMs: Date.now() };
        const held = { holder, holderActor: caller.actor, secretHolder: holder };
        await tx.insert(webhooks).values({ key, shopId, id, url, types, fingerprint, attempts: [], ...made, ...held });
        return { ok: true, id, secret: made.secret, replayed: false };
      }),
    );
  },
);
