import type { MovedShard } from "../../engine/move/move-shards";
import type { Report } from "../../engine/move/progress";
import { SIMULATION_SHARD, settingOf } from "../../stock/installation/shards";
import type { Context } from "../context";
import { doesServerLack } from "./servers";

export interface Move {
  shards: number[];
  /** A database's name. */
  to: string;
  report?: Report;
  onMoved?(moved: MovedShard): void;
}

export interface MoveSummary {
  database: string;
  shards: number[];
  /** The others were there already. */
  moved: MovedShard[];
  /** The databases that did not answer, and so may still have old rows of these shards. */
  unreached: string[];
}

/** For whoever runs the installation. It throws the reason where it cannot finish, and can then be run again. */
export async function moveShards(context: Context, { shards, to, report, onMoved }: Move): Promise<MoveSummary> {
  const { engine, placement, simulator } = context;
  const target = placement.site(to);
  await placement.refresh();
  for (const { fault } of [target, ...shards.map((shard) => placement.siteOf(shard))]) if (fault) throw fault;
  const isAnyLeaving = shards.some((shard) => placement.siteOf(shard) !== target);
  if (isAnyLeaving && (await doesServerLack(context, to))) {
    throw new Error(
      `A running server cannot use database ${to}, so it could not serve these shops. Restart each server with the same ${settingOf(to)} as here. One that has it already says in its log what is wrong.`,
    );
  }

  const moved: MovedShard[] = [];
  const move = (): ReturnType<typeof engine.moveShards> =>
    engine.moveShards({
      shards,
      target,
      report: report ?? (() => {}),
      onMoved(each) {
        moved.push(each);
        onMoved?.(each);
      },
    });
  const unreached = await (shards.includes(SIMULATION_SHARD) ? simulator.whileIdle(move) : move());
  return { database: to, shards, moved, unreached: unreached.map(({ name }) => name) };
}
