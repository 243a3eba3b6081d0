import type { Pool } from "mysql2/promise";
import { HEALTH_CAUSES, type HealthCause } from "../../stock/installation/health";
import { settingOf } from "../../stock/installation/shards";
import { within } from "../../util/within";
import { cannotUse } from "../driver/connect";
import { openDatabase, type PooledDatabase } from "../driver/database";
import { type Connections, obstacleOf, openEnginePool } from "../driver/plain-mysql";

/** After this long without a word, a database counts as away. */
const MAX_SILENCE_MS = 3_000;
const CLOSE_WAIT_MS = 5_000;

/** Why a process sends nothing to a database. */
export class SiteFault extends Error {
  constructor(
    database: string,
    readonly reason: HealthCause,
    readonly detail: string = HEALTH_CAUSES[reason],
  ) {
    super(`Database ${database} (${settingOf(database)}): ${detail}`);
  }
}

/** One of the installation's databases, as this process reaches it. */
export class Site {
  /** Undefined once it has been found to be the right database, and migrated. Until then nothing reaches it. */
  fault: SiteFault | undefined;
  /** Whether the last of the regular looks at it failed. */
  isSilent = false;
  private pools: { usual: PooledDatabase; control: PooledDatabase; engine: Pool } | undefined;

  /** The engine's pool, which rejects while there is a fault. */
  readonly pool: Connections = {
    getConnection: () => (this.fault ? Promise.reject(this.fault) : this.open().engine.getConnection()),
  };

  constructor(
    readonly name: string,
    readonly setting: string | undefined,
  ) {
    this.fault = new SiteFault(name, setting ? "mysql_away" : "mysql_not_set");
  }

  /** Throws while there is a fault. */
  get url(): string {
    if (this.fault) throw this.fault;
    return this.setting as string;
  }

  /** Throws likewise. It knows nothing of shards: a shop's rows are reached through `Placement`. */
  get db(): PooledDatabase {
    if (this.fault) throw this.fault;
    return this.open().usual;
  }

  /** For asking who it is and what it owns, which must not wait behind pages. */
  get control(): PooledDatabase {
    return this.open().control;
  }

  /** For a database that could not be asked who it is. MySQL's own words tell a wrong URL from an outage. */
  faultOf(error: Error): SiteFault {
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    const reason = obstacleOf(cause) === "forbidden" ? "mysql_forbidden" : "mysql_away";
    return new SiteFault(this.name, reason, `${cannotUse(this.setting as string, cause)}.`);
  }

  async close(): Promise<void> {
    if (!this.pools) return;
    const { usual, control, engine } = this.pools;
    // Ending a connection that has died or hangs is no failure.
    await within(CLOSE_WAIT_MS, Promise.allSettled([usual.$client, control.$client, engine].map((pool) => pool.end())));
  }

  private open(): NonNullable<Site["pools"]> {
    if (!this.setting) throw this.fault;
    this.pools ??= {
      usual: openDatabase(this.setting),
      control: openDatabase(this.setting, MAX_SILENCE_MS),
      engine: openEnginePool(this.setting),
    };
    return this.pools;
  }
}
