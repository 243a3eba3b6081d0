import type { StrategyName } from "../../stock/simulation";
import type { OpenStrategy } from "../types";
import { cas } from "./cas";
import { engine } from "./engine";
import { lua } from "./lua";
import { luaBuffered } from "./lua-buffered";
import { redisCheckThenDecr } from "./redis-check-then-decr";
import { redisDecr } from "./redis-decr";
import { redisLock } from "./redis-lock";
import { rowLock } from "./row-lock";
import { skipLocked } from "./skip-locked";
import { unguardedSql } from "./unguarded-sql";

/** They share their tables and keys, so open one at a time, and `sweep` after each. */
export const STRATEGIES: Record<StrategyName, OpenStrategy> = {
  "unguarded-sql": unguardedSql,
  "row-lock": rowLock,
  cas,
  "skip-locked": skipLocked,
  "redis-check-then-decr": redisCheckThenDecr,
  "redis-decr": redisDecr,
  "redis-lock": redisLock,
  lua,
  "lua-buffered": luaBuffered,
  engine,
};
