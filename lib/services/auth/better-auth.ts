import { drizzleAdapter } from "better-auth/adapters/drizzle";
import { betterAuth } from "better-auth/minimal";
import type { Auth, BetterAuthOptions } from "better-auth/types";
import type { Database } from "../../db/driver/database";
import { accounts, sessions, users, verifications } from "../../db/schema/accounts";
import { MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS, SESSION_COOKIE } from "../../stock/access/membership";
import { CLIENT_ADDRESS_HEADER } from "./attempts";
import { loadAuthSettings } from "./settings";

const IDLE_SESSION_SECONDS = 14 * 24 * 60 * 60;

const instances = new WeakMap<Database, Auth>();

/**
 * Only server actions call better-auth, and its HTTP routes are never mounted. So there is no open sign-up, and
 * nothing depends on the address under which the dashboard is reached.
 */
export async function openAuth(home: Database): Promise<Auth> {
  const known = instances.get(home);
  if (known) return known;
  const auth = betterAuth<BetterAuthOptions>({
    secret: (await loadAuthSettings(home)).secret,
    baseURL: "http://localhost",
    database: drizzleAdapter(home, {
      provider: "mysql",
      schema: { user: users, session: sessions, account: accounts, verification: verifications },
    }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_CHARACTERS,
      maxPasswordLength: MAX_PASSWORD_CHARACTERS,
    },
    session: { expiresIn: IDLE_SESSION_SECONDS },
    advanced: {
      // Whether the cookie is Secure depends on the request, so the action that sets it decides.
      useSecureCookies: false,
      cookies: { session_token: { name: SESSION_COOKIE } },
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
    },
    // It would print failed queries, session tokens included.
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
  instances.set(home, auth);
  return auth;
}
