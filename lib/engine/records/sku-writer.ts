// The SKUs' part of a flush: each move is checked against the row, and becomes a ledger row.
import { format } from "mysql2/promise";
import { all, IdsByShop, NOTHING_TO_READ, readByIds } from "../../db/plain-mysql";
import { insertRows, selection } from "../../db/rows";
import { costChanges, products, skuPlaces, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { type Alert, TRANSFER_KINDS } from "../../stock/ledger";
import { type Levels, MAIN, unitsAt } from "../../stock/location";
import { averageCost } from "../../stock/money";
import { groupBy } from "../../util/group-by";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { Move, Step } from "../protocol/log";
import { type Stamp, StoresDiffer, type Writer } from "./kind";
import { emptySku, type LedgerRow, ledgerRow, NUMBERS, type SkuRow, upsertSkus } from "./sku-rows";

/** `elsewhere` counts its levels other than `main`. `levels` is read only for a SKU whose levels change. */
type Stored = SkuRow & { threshold: number; elsewhere?: number; hasLevels: boolean };

const NUMBERS_ROW = selection(skus, ["shopId", "key", ...NUMBERS]);
/** Their statement is written when its turn comes, so that orders wait for only so many. */
const PLACED_AT_ONCE = 100;

const THRESHOLD = "COALESCE(low_stock_threshold, (SELECT low_stock_threshold FROM shops WHERE id = shop_id))";
const JOINED_THRESHOLD = "COALESCE(skus.low_stock_threshold, shops.low_stock_threshold)";
/** All that a new order changes. */
const TAKEN = ["available", "held", "version", "lastSeq"] as const;

export function skuWriter(steps: Step[]): Writer {
  const stored = new Map<string, Stored>();
  const rows: LedgerRow[] = [];
  const newProducts = new Map<string, typeof products.$inferInsert>();
  const costs: (typeof costChanges.$inferInsert)[] = [];
  const counts: (typeof skuPlaces.$inferInsert)[] = [];
  const hasHistory = new Set<string>();
  let isGuessed = false;

  const [keys, newKeys, placedKeys] = [new IdsByShop(), new IdsByShop(), new IdsByShop()];
  for (const { shop, moves } of steps) {
    for (const { key, version, kind, level } of moves) {
      keys.add(shop, key);
      if (version === 1) newKeys.add(shop, key);
      if (level || kind === "create") placedKeys.add(shop, key);
    }
  }
  const readRows = readByIds(
    keys,
    "sku_key",
    (match) =>
      `SELECT ${THRESHOLD}, levels IS NOT NULL, ${NUMBERS_ROW.sql} FROM skus FORCE INDEX (PRIMARY) WHERE ${match} FOR UPDATE`,
    (values) => {
      const row = {
        ...NUMBERS_ROW.parse(values, 2),
        threshold: values[0] as number,
        hasLevels: values[1] === 1,
        levels: null,
      };
      stored.set(fieldOf(row.shopId, row.key), row);
    },
  );
  const readLevels = readByIds(
    placedKeys,
    "sku_key",
    (match) =>
      `SELECT shop_id, sku_key, levels FROM skus FORCE INDEX (PRIMARY) WHERE (${match}) AND levels IS NOT NULL`,
    ([shop, key, levels]) => {
      const sku = stored.get(fieldOf(`${shop}`, `${key}`));
      if (sku) setLevels(sku, JSON.parse(`${levels}`));
    },
  );
  // A code whose row was deleted by hand must come back with its history, and not start a second one.
  const readHistories = readByIds(
    newKeys,
    "sku_key",
    (match) => `SELECT DISTINCT shop_id, sku_key FROM ledger FORCE INDEX (by_sku) WHERE ${match}`,
    ([shop, key]) => hasHistory.add(fieldOf(`${shop}`, `${key}`)),
  );

  function addMove(step: Step, stamp: Stamp, move: Move, seq: number): Stored {
    const field = fieldOf(stamp.shopId, move.key);
    const sku = stored.get(field) ?? { ...emptySku(stamp.shopId, move.key), threshold: 0, hasLevels: false };
    stored.set(field, sku);
    if (!startsFrom(sku, move) || (move.version === 1 && hasHistory.has(field))) throw new StoresDiffer(`SKU ${field}`);

    if (move.bought) {
      const unitCost = averageCost(
        { units: sku.actual + sku.unsellable + sku.inTransit, unitCost: sku.unitCost },
        move.bought,
      );
      if (unitCost !== sku.unitCost)
        costs.push({ shopId: sku.shopId, skuKey: sku.key, atMs: stamp.atMs, unitCost, actor: step.actor });
      sku.unitCost = unitCost;
    }
    if (move.kind === "set") {
      const location = move.level?.location ?? MAIN;
      counts.push({ shopId: sku.shopId, skuKey: sku.key, location, countedAtMs: stamp.atMs });
    }
    rows.push(ledgerRow(step, stamp, move, seq, move.kind === "create" ? null : alertFor(sku, move.available)));
    applyMove(sku, move);
    sku.lastSeq = seq;
    return sku;
  }

  return {
    stored: keys.isEmpty ? NOTHING_TO_READ : all([readRows, readLevels, readHistories]),
    guess() {
      isGuessed = steps.every(({ moves }) => moves.every(({ kind }) => kind === "reserve" || kind === "pay"));
      return isGuessed ? guessRows(steps, keys, stored) : undefined;
    },
    add(step, stamp) {
      let creations = 0;
      for (const [index, move] of step.moves.entries()) {
        const sku = addMove(step, stamp, move, stamp.firstRowSeq + index);
        const created = move.kind === "create" && step.details?.created?.[creations++];
        if (!created) continue;
        const [code, name, productId, productName] = created;
        Object.assign(sku, { code, name, productId, firstSeq: sku.lastSeq, isCreated: true });
        newProducts.set(fieldOf(sku.shopId, productId), { shopId: sku.shopId, id: productId, name: productName });
      }
    },
    *statements() {
      for (const some of inChunks(rows)) yield* insertRows(ledger, some);
      // Gives a product that exists already no new name.
      yield* insertRows(products, [...newProducts.values()], { replacing: ["id"] });
      const byPlacing = groupBy(stored.values(), ({ elsewhere }) => elsewhere !== undefined);
      yield* upsertSkus(byPlacing.get(false) ?? [], isGuessed ? TAKEN : NUMBERS);
      for (const some of inChunks(byPlacing.get(true) ?? [], PLACED_AT_ONCE)) yield* upsertSkus(some);
      yield* insertRows(costChanges, costs);
      yield* insertRows(skuPlaces, counts, { replacing: ["countedAtMs"] });
    },
  };
}

/** Takes each SKU to start where its first move does, and to pass no low-stock threshold. */
function guessRows(steps: Step[], keys: IdsByShop, into: Map<string, Stored>): string {
  const lowest = new Map<string, number>();
  for (const { shop, moves } of steps) {
    for (const { key, actual, available, availableChange, held, heldChange, version } of moves) {
      const field = fieldOf(shop, key);
      lowest.set(field, available);
      if (into.has(field)) continue;
      const before = { actual, available: available - availableChange, held: held - heldChange, version: version - 1 };
      into.set(field, Object.assign(emptySku(Number(shop), key), before, { threshold: -1, hasLevels: false }));
    }
  }
  // One comparison for each SKU: MySQL takes longer to plan a condition than to test it.
  const cases = [...into].map(([field, { shopId, key, version, actual, available, held }]) =>
    format("WHEN ? THEN ?", [[shopId, version, actual, available, held, key].join(" "), lowest.get(field)]),
  );
  const lowestOfRow = `CASE CONCAT_WS(' ', shop_id, version, actual, available, held, sku_key) ${cases.join(" ")} END`;
  return `(SELECT SUM(IF(${JOINED_THRESHOLD} < available, ${JOINED_THRESHOLD}, -1) < ${lowestOfRow})
    FROM skus FORCE INDEX (PRIMARY) STRAIGHT_JOIN shops ON shops.id = shop_id
    WHERE NOT archived AND (${keys.match("sku_key")})) <=> ${into.size}`;
}

function startsFrom(sku: Stored, move: Move): boolean {
  const { level, incoming } = move;
  // Without a level, Redis takes all units to be at `main`.
  const levelFollows = level
    ? unitsAt(sku, level.location) + level.change === level.units
    : move.actualChange === 0 || !sku.hasLevels;
  return (
    sku.version + 1 === move.version &&
    sku.actual + move.actualChange === move.actual &&
    sku.available + move.availableChange === move.available &&
    sku.held + move.heldChange === move.held &&
    (!sku.archived || (move.kind !== "reserve" && move.kind !== "pay")) &&
    levelFollows &&
    (!incoming || sku.incoming + incoming.change === incoming.units)
  );
}

function setLevels(sku: Stored, levels: Levels | null): void {
  sku.levels = levels;
  sku.hasLevels = levels !== null;
  sku.elsewhere = Object.keys(levels ?? {}).filter((id) => id !== MAIN).length;
}

/** In place: a step may change each of a SKU's levels. */
function changeLevel(sku: Stored, { location, change, units }: NonNullable<Move["level"]>, actual: number): void {
  const levels = sku.levels ?? (sku.actual > 0 ? { [MAIN]: sku.actual } : {});
  if (units === 0) delete levels[location];
  else levels[location] = units;
  sku.elsewhere = (sku.elsewhere ?? 0) + (location === MAIN ? 0 : Number(units !== 0) - Number(units !== change));
  sku.hasLevels = sku.elsewhere > 0 || (levels[MAIN] ?? 0) !== actual;
  sku.levels = sku.hasLevels ? levels : null;
}

function applyMove(sku: Stored, { kind, actual, available, held, version, level, incoming }: Move): void {
  if (level) {
    changeLevel(sku, level, actual);
    if (!level.sells) sku.unsellable += level.change;
  }
  if (incoming) {
    sku.incoming = incoming.units;
    if (TRANSFER_KINDS.includes(kind)) sku.inTransit += incoming.change;
  }
  if (kind === "create" || kind === "restore" || kind === "archive") sku.archived = kind === "archive";
  sku.actual = actual;
  sku.available = available;
  sku.held = held;
  sku.version = version;
}

function alertFor({ available: before, threshold }: Stored, available: number): Alert | null {
  if ((available === 0) !== (before === 0)) return available === 0 ? "out" : "back";
  return available <= threshold && before > threshold ? "low" : null;
}
