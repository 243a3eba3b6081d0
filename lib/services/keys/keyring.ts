import { setTimeout as sleep } from "node:timers/promises";
import { count, eq, isNull } from "drizzle-orm";
import { openDatabase } from "../../db/driver/database";
import { SHOP_REF_FIELDS } from "../../db/queries/shops";
import { apiKeys } from "../../db/schema/api-keys";
import { shopDirectory } from "../../db/schema/shops";
import type { Engine } from "../../engine/engine";
import type { Caller } from "../../engine/types";
import type { ShopKeyAccess } from "../../stock/access/api-key";
import type { Actor } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { digestOf, KEY_PATTERN } from "./secret";

/** Leaves most of the promised second for MySQL's answer. */
const REFRESH_EVERY_MS = 400;
/** However many strange keys arrive, they cost MySQL one query in this time. */
const LOOK_UP_GAP_MS = 100;
const MAX_REMEMBERED_STRANGERS = 10_000;

export type KeyHolder = ({ access: ShopKeyAccess; keyId: number } & Caller) | { access: "platform"; actor: Actor };

const keyrings = new WeakMap<Engine, Keyring>();

/** Undefined in a process that serves no API. */
export function keyringOf({ engine }: Context): Keyring | undefined {
  return keyrings.get(engine);
}

/** Every live key, held in memory. While MySQL is away the last copy stays in use. */
export class Keyring {
  private holders = new Map<string, KeyHolder>();
  /** Nobody can know a key before it is made, so one that MySQL did not have will never be there. */
  private readonly strangers = new Set<string>();
  /** Revoked through this server. A refresh that read before then must not bring one back. */
  private readonly dropped = new Set<string>();
  private version = "";
  private nextRefresh: Promise<Result> | undefined;
  private lastRefreshAt = Number.NEGATIVE_INFINITY;
  private refreshesStarted = 0;
  private newestApplied = 0;

  constructor(private readonly context: Context) {}

  /** Keeps itself fresh until `stop`. Its pool is its own, or a key that floods the shared one would outlive its end. */
  static open(context: Context, stop: AbortSignal): Keyring {
    const home = openDatabase(context.databaseUrl);
    const keyring = new Keyring({ ...context, home });
    keyrings.set(context.engine, keyring);
    void keyring.refresh();
    const timer = setInterval(() => void keyring.refresh(), REFRESH_EVERY_MS);
    stop.addEventListener("abort", () => {
      clearInterval(timer);
      home.$client.end().catch(() => {});
    });
    return keyring;
  }

  /** Synchronous, for the order path. On a miss, ask `lookUp`. */
  known(digest: string): KeyHolder | undefined {
    return this.holders.get(digest);
  }

  drop(digest: string): void {
    this.dropped.add(digest);
    this.holders.delete(digest);
  }

  /** Finds a key that another process has only just made. */
  async lookUp(secret: string): Promise<Result<{ holder: KeyHolder }>> {
    const digest = digestOf(secret);
    if (!KEY_PATTERN.test(secret) || this.strangers.has(digest)) return { ok: false, code: "unauthorized" };
    const refreshed = await this.refresh();
    if (!refreshed.ok) return refreshed;
    const holder = this.holders.get(digest);
    if (holder) return { ok: true, holder };
    if (this.strangers.size >= MAX_REMEMBERED_STRANGERS) this.strangers.clear();
    this.strangers.add(digest);
    return { ok: false, code: "unauthorized" };
  }

  /** Callers share a refresh that has yet to start: one under way may have read before their key was made. */
  private refresh(): Promise<Result> {
    this.nextRefresh ??= (async () => {
      await sleep(Math.max(0, this.lastRefreshAt + LOOK_UP_GAP_MS - performance.now()));
      this.nextRefresh = undefined;
      this.lastRefreshAt = performance.now();
      return orUnavailable(this.context, () => this.load(++this.refreshesStarted));
    })();
    return this.nextRefresh;
  }

  private async load(turn: number): Promise<Result> {
    const { home } = this.context;
    const version = JSON.stringify(
      await home.select({ made: count(), revoked: count(apiKeys.revokedAtMs) }).from(apiKeys),
    );
    if (version === this.version) return { ok: true };
    const rows = await home
      .select({
        keyId: apiKeys.id,
        digest: apiKeys.digest,
        name: apiKeys.name,
        access: apiKeys.access,
        shop: SHOP_REF_FIELDS,
      })
      .from(apiKeys)
      .leftJoin(shopDirectory, eq(shopDirectory.id, apiKeys.shopId))
      .where(isNull(apiKeys.revokedAtMs));
    // A slow answer must not bring back a key that a later one showed revoked.
    if (turn < this.newestApplied) return { ok: true };
    this.newestApplied = turn;
    this.version = version;
    this.holders = new Map();
    for (const { keyId, digest, name, access, shop } of rows) {
      if (this.dropped.has(digest)) continue;
      const actor: Actor = `key:${name}`;
      if (access === "platform") this.holders.set(digest, { access, actor });
      else if (shop) this.holders.set(digest, { access, actor, shop, keyId });
    }
    return { ok: true };
  }
}
