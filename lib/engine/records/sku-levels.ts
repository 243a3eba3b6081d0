// The levels' part of a flush. They can be long, so each SKU's are parsed, checked and written in one go.
import { type Levels, MAIN, unitsAt } from "../../stock/records/location";
import type { Move } from "../protocol/log";
import { StoresDiffer } from "./kind";

/** A SKU's levels after these moves, from the text that MySQL has. Throws `StoresDiffer`. */
export function levelsAfter(stored: string | undefined, moves: Move[]): Levels | null {
  let levels: Levels | null = stored ? JSON.parse(stored) : null;
  let elsewhere = Object.keys(levels ?? {}).filter((id) => id !== MAIN).length;
  for (const { key, level, actual, actualChange } of moves) {
    const before = actual - actualChange;
    // Without a level, Redis takes all units to be at `main`.
    const follows = level
      ? unitsAt({ actual: before, levels }, level.location) + level.change === level.units
      : actualChange === 0 || !levels;
    if (!follows) throw new StoresDiffer(`Levels of ${key}`);
    if (!level) continue;

    const { location, change, units } = level;
    levels ??= before > 0 ? { [MAIN]: before } : {};
    if (units === 0) delete levels[location];
    else levels[location] = units;
    if (location !== MAIN) elsewhere += Number(units !== 0) - Number(units !== change);
    if (elsewhere === 0 && (levels[MAIN] ?? 0) === actual) levels = null;
  }
  return levels;
}
