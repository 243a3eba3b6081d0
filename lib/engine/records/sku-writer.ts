// The SKUs' part of a flush: each move is checked against the row, and becomes a ledger row.
import { format } from "mysql2/promise";
import { all, END_OF_TRIP, IdsByShop, NOTHING_TO_READ, readByIds } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { products, skuPlaces, skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { importedFileOf } from "../../stock/imports/note";
import { LARGE_BYTES } from "../../stock/limits";
import { type Alert, TRANSFER_KINDS } from "../../stock/records/ledger";
import { type Levels, MAIN, unitsAt } from "../../stock/records/location";
import type { SkuDefinition } from "../../stock/records/sku";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { Move, Step } from "../protocol/log";
import { changesValue, ValueWriter } from "../value/value-writer";
import { type Stamp, StoresDiffer, type Writer } from "./kind";
import { recordDefinitions } from "./sku-definitions";
import { emptySku, ledgerRow, type NewLedgerRow, NUMBERS, type SkuStockRow, upsertSkus, VALUE } from "./sku-rows";

type Stored = SkuStockRow & { threshold: number };

interface Changes {
  stored: Map<string, Stored>;
  rows: NewLedgerRow[];
  newProducts: Map<string, typeof products.$inferInsert>;
  values: ValueWriter;
  counts: (typeof skuPlaces.$inferInsert)[];
  defined: [Step, Stamp, SkuDefinition][];
  /** The SKUs whose units change. No other's levels or worth are read or written. */
  placed: Map<string, { text?: string; moves: Move[] }>;
}

const NUMBERS_ROW = selection(skus, ["shopId", "key", ...NUMBERS]);
const VALUE_ROW = selection(skus, VALUE);
/** Their statement is written when its turn comes, so that orders wait for only so many. */
const PLACED_AT_ONCE = 50;

const THRESHOLD = "COALESCE(low_stock_threshold, (SELECT low_stock_threshold FROM shops WHERE id = shop_id))";
const JOINED_THRESHOLD = "COALESCE(skus.low_stock_threshold, shops.low_stock_threshold)";
/** All that a new order changes. */
const TAKEN = ["available", "held", "version", "lastSeq", "waiting", "earmarked"] as const;

/**
 * What each column must hold for a move to follow from the row, or undefined where any value will do. Both the check of
 * a row that was read and the SQL for one that was not are made from this.
 */
const REQUIRED = {
  version: (move) => move.version - 1,
  actual: (move) => move.actual - move.actualChange,
  available: (move) => move.available - move.availableChange,
  held: (move) => move.held - move.heldChange,
  archived: (move) => (isOrdering(move) ? false : undefined),
  incoming: ({ incoming }) => incoming && incoming.units - incoming.change,
  waiting: ({ waits }) => (waits ? waits[1] - waits[0] : 0),
  earmarked: ({ waits }) => (waits ? waits[3] - waits[2] : 0),
} satisfies { [Column in keyof SkuStockRow]?: (move: Move) => SkuStockRow[Column] | undefined };
const CHECKED = Object.keys(REQUIRED) as (keyof typeof REQUIRED)[];

function isOrdering({ kind }: Move): boolean {
  return kind === "reserve" || kind === "pay";
}

function startsFrom(sku: SkuStockRow, move: Move): boolean {
  return CHECKED.every((column) => (REQUIRED[column](move) ?? sku[column]) === sku[column]);
}

export function skuWriter(steps: Step[]): Writer {
  const changes: Changes = {
    stored: new Map(),
    rows: [],
    newProducts: new Map(),
    values: new ValueWriter(),
    counts: [],
    defined: [],
    placed: new Map(),
  };
  const { stored, rows, newProducts, values, counts, placed } = changes;
  const hasHistory = new Set<string>();
  let isAssumed = false;

  const [keys, newKeys, placedKeys] = [new IdsByShop(), new IdsByShop(), new IdsByShop()];
  for (const { shop, orderId, moves } of steps) {
    for (const move of moves) {
      const { key, version, kind, level, actualChange } = move;
      keys.add(shop, key);
      if (version === 1) newKeys.add(shop, key);
      if (!level && actualChange === 0 && kind !== "create" && !changesValue(move)) continue;
      values.expect(shop, orderId, move);
      placedKeys.add(shop, key);
      placed.set(fieldOf(shop, key), { moves: [] });
    }
  }
  const readRows = readByIds(
    keys,
    "sku_key",
    (match) => `SELECT ${THRESHOLD}, ${NUMBERS_ROW.sql} FROM skus FORCE INDEX (PRIMARY) WHERE ${match} FOR UPDATE`,
    (columns) => {
      const row = {
        ...NUMBERS_ROW.parse(columns, 1),
        threshold: columns[0] as number,
        levels: null,
        worth: null,
        unitCost: null,
        costedAtMs: null,
      };
      stored.set(fieldOf(row.shopId, row.key), row);
    },
  );
  const readLevels = readByIds(
    placedKeys,
    "sku_key",
    (match) => `SELECT shop_id, sku_key, levels, ${VALUE_ROW.sql} FROM skus FORCE INDEX (PRIMARY) WHERE ${match}`,
    ([shop, key, text, ...value]) => {
      const field = fieldOf(`${shop}`, `${key}`);
      Object.assign(placed.get(field) ?? {}, { text: text ?? undefined });
      Object.assign(stored.get(field) ?? {}, VALUE_ROW.parse(value));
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
    const sku = stored.get(field) ?? { ...emptySku(stamp.shopId, move.key), threshold: 0 };
    stored.set(field, sku);
    if (!startsFrom(sku, move) || (move.version === 1 && hasHistory.has(field))) throw new StoresDiffer(`SKU ${field}`);

    // A file does not say when, or whether, anybody looked at the shelf.
    if (move.kind === "set" && importedFileOf(step.details?.note ?? "") === undefined) {
      const location = move.level?.location ?? MAIN;
      counts.push({ shopId: sku.shopId, skuKey: sku.key, location, countedAtMs: stamp.atMs });
    }
    const row = ledgerRow(step, stamp, move, seq, move.kind === "create" ? null : alertFor(sku, move.available));
    rows.push(row);
    values.add(sku, move, row);
    applyMove(sku, move);
    placed.get(field)?.moves.push(move);
    sku.lastSeq = seq;
    return sku;
  }

  return {
    stored: keys.isEmpty ? NOTHING_TO_READ : all([readRows, readLevels, readHistories, values.stored()]),
    assume() {
      isAssumed = steps.every(({ moves }) => moves.every(isOrdering));
      return isAssumed ? assumeRows(steps, keys, stored) : undefined;
    },
    add(step, stamp) {
      if (step.header?.type === "sku.changed") changes.defined.push([step, stamp, step.header.sku]);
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
    statements: () => statementsOf(changes, isAssumed),
  };
}

/** Not inside the writer: a generator made for each flush keeps all that it can see from dying young. */
function* statementsOf(
  { stored, rows, newProducts, values, counts, defined, placed }: Changes,
  isAssumed: boolean,
): Generator<string> {
  for (const some of inChunks(rows)) yield* insertRows(ledger, some);
  // Gives a product that exists already no new name.
  yield* insertRows(products, [...newProducts.values()], { replacing: ["id"] });
  const unplaced = [...stored].flatMap(([field, sku]) => (placed.has(field) ? [] : sku));
  yield* upsertSkus(unplaced, isAssumed ? TAKEN : NUMBERS);
  for (const some of inChunks([...placed], PLACED_AT_ONCE)) {
    if (some.reduce((sum, [, { text = "" }]) => sum + text.length, 0) > LARGE_BYTES) yield END_OF_TRIP;
    yield* upsertSkus(
      some.map(([field, { text, moves }]) => ({
        ...(stored.get(field) as Stored),
        levels: levelsAfter(text, moves),
      })),
    );
  }
  yield* recordDefinitions(defined);
  yield* values.statements();
  yield* insertRows(skuPlaces, counts, { replacing: ["countedAtMs"] });
}

/** Takes each SKU to start where its first move does, and to pass no low-stock threshold. */
function assumeRows(steps: Step[], keys: IdsByShop, into: Map<string, Stored>): string {
  const columns = CHECKED.filter((column) =>
    steps.some(({ moves }) => moves.some((move) => REQUIRED[column](move) !== undefined)),
  );
  const lowest = new Map<string, number>();
  for (const { shop, moves } of steps) {
    for (const move of moves) {
      const field = fieldOf(shop, move.key);
      lowest.set(field, move.available);
      if (into.has(field)) continue;
      const sku = Object.assign(emptySku(Number(shop), move.key), { threshold: -1 });
      for (const column of columns) Object.assign(sku, { [column]: REQUIRED[column](move) ?? sku[column] });
      into.set(field, sku);
    }
  }
  // One comparison for each SKU: MySQL takes longer to plan a condition than to test it.
  const cases = [...into].map(([field, sku]) => {
    const values = [sku.shopId, ...columns.map((column) => Number(sku[column])), sku.key];
    return format("WHEN ? THEN ?", [values.join(" "), lowest.get(field)]);
  });
  const names = columns.map((column) => skus[column].name);
  const lowestOfRow = `CASE CONCAT_WS(' ', shop_id, ${names}, sku_key) ${cases.join(" ")} END`;
  return `(SELECT SUM(IF(${JOINED_THRESHOLD} < available, ${JOINED_THRESHOLD}, -1) < ${lowestOfRow})
    FROM skus FORCE INDEX (PRIMARY) STRAIGHT_JOIN shops ON shops.id = shop_id
    WHERE ${keys.match("sku_key")}) <=> ${into.size}`;
}

function applyMove(sku: SkuStockRow, { kind, actual, available, held, version, level, incoming, waits }: Move): void {
  if (waits) [, sku.waiting, , sku.earmarked] = waits;
  if (level && !level.sells) sku.unsellable += level.change;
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

/** From the text that MySQL has. It can be long, so it is parsed and checked only here. Throws `StoresDiffer`. */
function levelsAfter(stored: string | undefined, moves: Move[]): Levels | null {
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
