import type { Cluster, Redis } from "ioredis";
import type { Logger } from "pino";
import type { Database } from "../db/driver/database";
import type { Pause } from "../db/driver/plain-mysql";
import type {
  Amendment,
  ChangeStock,
  CreateLocation,
  CreateSale,
  EditLocation,
  Line,
  MoveStock,
  OrderPart,
  PlaceOrder,
  Return,
  Shipment,
} from "../stock/commands";
import type { CloseDelivery, Receipt, SendDelivery } from "../stock/commands/deliveries";
import type { AuditReport } from "../stock/installation/audit";
import type { Actor, Reason } from "../stock/records/ledger";
import type { Levels } from "../stock/records/location";
import type { VersionedStock } from "../stock/records/sku";
import type {
  DeliveryResult,
  LocationsResult,
  OrderResult,
  Result,
  SaleResult,
  SkusResult,
  WriteResult,
} from "../stock/results";
import type { Failures } from "./failures";
import type { StoreHealth } from "./health";

export type RedisClient = Redis | Cluster;

export interface ShopRef {
  id: number;
  shard: number;
}

/** Who acts, and in which shop. The engine trusts it: services check it first. */
export interface Caller {
  shop: ShopRef;
  actor: Actor;
  /** Aborts once nobody waits for the answer. Heavy work then stops; a write to the engine does not. */
  signal?: AbortSignal;
  /** Within heavy work: await it between slices. It rejects once the work is to stop. */
  pause?: Pause;
}

export interface NewSku {
  code: string;
  name: string;
  actual: number;
  /** An existing product of the shop, or a fresh `newProductId()`; `productName` names the latter. */
  productId: string;
  productName: string;
}

export interface CreateSkus {
  /** At most 1,000, each code once. An archived code comes back, under the given product and with its history. */
  skus: NewSku[];
  reason?: Reason;
  note?: string;
}

export interface CheckoutRequest {
  id: string;
  holdSeconds: number;
  actor: Actor;
  buyer?: string | null;
  /** One per shop. */
  parts: { shop: ShopRef; lines: Line[] }[];
}

export type CheckoutResult = WriteResult<{ orders: { shopId: number; id: string }[] }>;

export interface LiveSku extends VersionedStock {
  archived: boolean;
  /** Absent while all its units are at `main`. */
  levels?: Levels;
  /** Absent for none. */
  incoming?: number;
  /** The ids of its sales. Some may have ended. */
  sales?: string[];
}

export interface LiveSkus {
  /** By `skuKey`. Unknown keys are left out. */
  skus: Map<string, LiveSku>;
  /** False where their records were too long to read at once. */
  isOneInstant: boolean;
}

export interface Backlog {
  /** The shop's operations that are in Redis's log and not yet in MySQL. */
  waiting: number;
  oldestAgeMs: number | null;
}

/** Running totals of this process, for metrics and benchmarks. */
export interface EngineCounters {
  /** Orders and checkouts asked for, whatever their answer. */
  orders: number;
  scriptCalls: number;
  lookUps: number;
  flushes: number;
  flushedOperations: number;
  flushMs: number;
  rebuilds: number;
  /** Calls answered `unavailable`, for whatever cause. */
  unavailable: number;
  /** Calls in flight now. */
  inFlight: number;
}

export interface EngineOptions {
  /** The engine opens its own pool on it. */
  databaseUrl: string;
  db: Database;
  /** Made with `REDIS_CLIENT_OPTIONS`. The engine neither opens nor closes it. */
  redis: RedisClient;
  luaFolder: string;
  log: Logger;
}

/**
 * The one write path. Commands must have passed their schemas. No call rejects because a store is away: it waits up to
 * five seconds and then answers `unavailable`. Whatever is answered `ok` is in MySQL.
 */
export interface Engine {
  /** Starts every Redis key of this installation. It changes if the database moves, so do not keep it. */
  readonly keyPrefix: string;
  readonly counters: Readonly<EngineCounters>;
  readonly failures: Failures;

  /** Whether a write would be refused for a full queue. Asking first spares an overloaded server the parsing. */
  turnsAway(shop: ShopRef): boolean;

  createSkus(caller: Caller, command: CreateSkus): Promise<SkusResult>;
  /** All or none, up to 1,000 codes. */
  archiveSkus(caller: Caller, codes: string[]): Promise<SkusResult>;
  restoreSkus(caller: Caller, codes: string[]): Promise<SkusResult>;
  changeStock(caller: Caller, command: ChangeStock): Promise<SkusResult>;
  moveStock(caller: Caller, command: MoveStock): Promise<SkusResult>;

  placeOrder(caller: Caller, command: PlaceOrder): Promise<OrderResult>;
  payOrder(caller: Caller, orderId: string, expectedVersion?: number): Promise<OrderResult>;
  amendOrder(caller: Caller, orderId: string, amendment: Amendment): Promise<OrderResult>;
  /** Without `part`, cancels all that is unshipped; an unknown id is then recorded as cancelled. */
  cancelOrder(caller: Caller, orderId: string, part?: OrderPart): Promise<OrderResult>;
  /** With `partly`, one that has too many rows ships the SKUs that fit, and says how many it has left. */
  shipOrder(caller: Caller, orderId: string, shipment: Shipment & { partly?: true }): Promise<OrderResult>;
  returnOrder(caller: Caller, orderId: string, part: Return): Promise<OrderResult>;
  checkout(request: CheckoutRequest): Promise<CheckoutResult>;

  createSale(caller: Caller, command: CreateSale): Promise<SaleResult>;
  endSale(caller: Caller, saleId: string): Promise<SaleResult>;

  /** Each answers with all the shop's locations, in shipping order. */
  createLocation(caller: Caller, command: CreateLocation): Promise<LocationsResult>;
  editLocation(caller: Caller, id: string, command: EditLocation): Promise<LocationsResult>;
  deleteLocation(caller: Caller, id: string): Promise<LocationsResult>;

  sendDelivery(caller: Caller, command: SendDelivery): Promise<DeliveryResult>;
  receiveDelivery(caller: Caller, deliveryId: string, receipt: Receipt): Promise<DeliveryResult>;
  closeDelivery(caller: Caller, deliveryId: string, command: CloseDelivery): Promise<DeliveryResult>;

  /** Redis's numbers, of up to 1,000 SKUs. */
  readSkus(shop: ShopRef, keys: string[], waitMs?: number): Promise<Result<LiveSkus>>;
  backlog(shop: ShopRef): Promise<Result<Backlog>>;
  /** Brings the shop's shard in step with MySQL, by a flush or a rebuild. */
  catchUp(shop: ShopRef): Promise<Result>;
  health(): Promise<StoreHealth>;
  /** Checks every record against the history, and Redis against MySQL. Changes nothing, and trade does not mislead it. */
  audit(shop: ShopRef, pause?: Pause): Promise<Result<AuditReport>>;
  /** Audits, writes the corrections and reloads Redis. Answers with what was wrong. */
  repair(caller: Caller): Promise<Result<AuditReport>>;

  /** Deletes the simulation shard's Redis keys, as a crash would. The next call reloads them from MySQL. */
  dropSimulationKeys(): Promise<void>;
  /** Deletes the simulation shard's shops, rows and keys. */
  clearSimulations(): Promise<void>;

  /** Servers call this once; a short-lived command need not. */
  startWorker(): void;
  /** Finishes what is in flight. */
  close(): Promise<void>;
}
