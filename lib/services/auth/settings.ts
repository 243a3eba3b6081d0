import { createHmac, randomBytes } from "node:crypto";
import type { Database } from "../../db/driver/database";
import { authSettings } from "../../db/schema/accounts";

type AuthSettings = typeof authSettings.$inferSelect;

/** Made on first use. Of servers that start together, the first to insert decides. */
export async function loadAuthSettings(home: Database): Promise<AuthSettings> {
  const [settings] = await home.select().from(authSettings);
  if (settings) return settings;
  await home
    .insert(authSettings)
    .values({ singleton: 1, secret: randomBytes(32).toString("hex") })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
  return loadAuthSettings(home);
}

/** Derived from the secret, so that every server and every restart prints the same link. Null once there is an owner. */
export async function ownerSetupToken(home: Database): Promise<string | null> {
  const { secret, ownerId } = await loadAuthSettings(home);
  return ownerId ? null : createHmac("sha256", secret).update("owner-setup").digest("hex").slice(0, 32);
}

/** The path of the one-time link that creates the installation's owner, until there is one. */
export async function ownerSetupPath(home: Database): Promise<string | null> {
  const token = await ownerSetupToken(home);
  return token && `/setup?token=${token}`;
}
