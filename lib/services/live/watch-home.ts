// Tells a database that was copied with MySQL's own tools from one that has failed over. docs/operating.md has the rule.
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { type LivenessRow, liveness } from "../../db/schema/installation";
import { randomId } from "../../util/ids";
import { within } from "../../util/within";
import type { Context } from "../context";
import { addressOf, type Home, homeOf, sight } from "./home";
import { recordFirstHome } from "./liveness";

const LOOK_EVERY_MS = 500;
/** Long enough for a busy server to leave its mark in Redis several times. */
const LISTEN_MS = 5_000;

/** Resolves after the first look, and keeps looking until `stop`. */
export async function watchHome(context: Context, stop: AbortSignal): Promise<void> {
  const watch = new HomeWatch(context, stop);
  // The health check reports a store that is away, and meanwhile a database that has moved stays quiet.
  const look = (): Promise<void> =>
    watch.look().catch((err: unknown) => context.log.debug({ err }, "The database's home is not known"));
  await look();
  void (async (): Promise<void> => {
    while (await sleep(LOOK_EVERY_MS, true, { signal: stop }).catch(() => false)) await look();
  })();
}

class HomeWatch {
  /** Where this server last found the live database. */
  private served = "";

  constructor(
    private readonly context: Context,
    private readonly stop: AbortSignal,
  ) {}

  async look(): Promise<void> {
    const { context } = this;
    const seen = await sight(context);
    const { stored } = seen;
    // A primary that has stepped down must not pass for an original that is still in use.
    if (!seen.isWritable) return;
    if (!stored) return recordFirstHome(context);
    if (!stored.isLive) return;
    const here = await homeOf(context, seen);
    const markKey = `${seen.installationId}:live:${stored.claim}`;

    if (addressOf(stored) !== addressOf(here) && !(await this.isOriginal(stored, here, markKey))) {
      const isFirst = await this.change(stored, { isLive: false, origin: "copied", takenAtMs: null });
      if (isFirst) context.log.warn("The database is a copy, so this installation is quiet until `stockade live on`");
      return;
    }
    const hasChanged = addressOf(stored) !== addressOf(here) || stored.files !== here.files;
    if (hasChanged && !(await this.change(stored, here))) return;
    this.served = addressOf(here);
    await within(LOOK_EVERY_MS, context.redis.set(markKey, this.served + randomId()));
  }

  private async isOriginal(was: Home, here: Home, markKey: string): Promise<boolean> {
    const { redis, isMysqlPrivate } = this.context;
    if (was.database !== here.database) return false;
    const hasOnlyNewHostName = was.server === here.server && was.files === here.files;
    if (isMysqlPrivate) return hasOnlyNewHostName;
    if (this.served === addressOf(was)) return true;

    const mark = await redis.get(markKey);
    if (mark === null) return hasOnlyNewHostName;
    await sleep(LISTEN_MS, undefined, { signal: this.stop });
    const isServedElsewhere = ((await redis.get(markKey)) ?? mark) !== mark;
    return !isServedElsewhere && (hasOnlyNewHostName || mark.startsWith(addressOf(was)));
  }

  /** False where a person or another server has settled it meanwhile. */
  private async change(was: LivenessRow, to: Partial<LivenessRow>): Promise<boolean> {
    const unchanged = (["isLive", "claim", "server", "host"] as const).map((name) => eq(liveness[name], was[name]));
    const [{ affectedRows }] = await this.context.home
      .update(liveness)
      .set(to)
      .where(and(...unchanged));
    return affectedRows > 0;
  }
}
