import { createHmac, randomBytes } from "node:crypto";
import type { Database } from "../../db/driver/database";
import { authSettings } from "../../db/schema/accounts";

type AuthSettings = typeof authSettings.$inferSelect;

/** Made on first use. Of servers that start together, the first to insert decides. */
export async function loadAuthSettings(db: Database): Promise<AuthSettings> {
  const [settings] = await db.select().from(authSettings);
  if (settings) return settings;
  await db
    .insert(authSettings)
    .values({ singleton: 1, secret: randomBytes(32).toString("hex") })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
  return loadAuthSettings(db);
}

/** Derived from the secret, so that every server and every restart prints the same link. Null once there is an owner. */
export async function ownerSetupToken(db: Database): Promise<string | null> {
  const { secret, ownerId } = await loadAuthSettings(db);
  return ownerId ? null : createHmac("sha256", secret).update("owner-setup").digest("hex").slice(0, 32);
}

/** The path of the one-time link that creates the installation's owner, until there is one. */
export async function ownerSetupPath(db: Database): Promise<string | null> {
  const token = await ownerSetupToken(db);
  return token && `/setup?token=${token}`;
}
