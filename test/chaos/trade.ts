import { setTimeout as sleep } from "node:timers/promises";
import { MAX_SALES_OF_SKU } from "../../lib/stock/limits";
import type { Clients, Request } from "./clients";
import { type Line, type Operation, wasSurelyRefused } from "./history";
import { newId, type Random } from "./random";
import { adjustment, define, deliver, move, rename, undoAdjustment } from "./warehouse";

/** PLENTY never sells out. The others do all the time, and are restocked. */
const STOCK = {
  PLENTY: 100_000_000,
  RARE: 30,
  SCARCE: 30,
  FLASH: 1_000,
  COUNTED: 10,
  SMALL: 1_000,
  LARGE: 1_000,
  AWAITED: 4,
  GIFT: 0,
};
const ON_SALE = ["PLENTY", "RARE", "SCARCE"];
const LONG_HOLD_SECONDS = 3_600;
/** Nothing of the drop ships, and its holds are short, so that its quota keeps coming back. */
const DROP_HOLD_SECONDS = 20;
const WORKER_ROUND_MS = 500;
const WINDOW = { startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z" };

/** A shop's SKUs, its second location, a bundle, a SKU that takes pre-orders, and an exclusive drop of two sizes. */
export function openingRequests(shopId: string): Request[] {
  const lines = Object.entries(STOCK).map(([sku, quantity]) => ({ sku, quantity }));
  const goods = { name: "Goods", skus: lines.map(({ sku, quantity }) => ({ code: sku, actual: quantity })) };
  const items = ["SMALL", "LARGE"].map((sku) => ({ sku, quota: 8 }));
  return [
    { kind: "create", shopId, lines, path: "/products", body: goods },
    { kind: "location", shopId, lines: [], path: "/locations", body: { id: "north", name: "North" } },
    define(shopId, "GIFT", 0),
    define(shopId, "AWAITED", 0),
    {
      kind: "sale",
      shopId,
      lines: [],
      path: "/sales",
      body: { id: "drop", items, exclusive: true, perBuyerLimit: 3, ...WINDOW },
    },
  ];
}

export function orderRequest(shopId: string, lines: Line[], terms: object = {}): Request & { orderId: string } {
  const id = newId("order");
  const body = { id, lines, holdSeconds: LONG_HOLD_SECONDS, ...terms };
  return { kind: "reserve", shopId, orderId: id, lines, path: "/orders", body };
}

export function checkoutRequest(lines: (Line & { shopId: string })[]): Request {
  return {
    kind: "checkout",
    lines,
    path: "/checkouts",
    body: { id: newId("cart"), lines, holdSeconds: LONG_HOLD_SECONDS },
  };
}

/** What the traders of one shop know together. */
export interface Market {
  shopId: string;
  sale?: string;
  salesScheduled: number;
  /** By SKU: another code that finds it. */
  aliases: Record<string, string>;
  counted: number;
}

export const marketOf = (shopId: string): Market => ({
  shopId,
  salesScheduled: 0,
  aliases: {},
  counted: STOCK.COUNTED,
});

/** One client: a seeded mix of buying, fulfilling and editing, one request at a time. */
export class Trader {
  private readonly repeatable: Operation[] = [];

  constructor(
    private readonly clients: Clients,
    private readonly markets: Market[],
    private readonly random: Random,
    /** Resolves when it may send its next request. */
    private readonly turn: () => Promise<unknown>,
  ) {}

  async run(stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      const market = this.random.pick(this.markets);
      const roll = this.random.between(1, 100);
      const ask = (request: Request): Promise<Operation | undefined> => this.ask(request);
      if (roll <= 22) await this.buy(market);
      else if (roll <= 30)
        await this.buy(market, [{ sku: "GIFT", quantity: this.random.between(1, 2) }, ...this.someLines().slice(1)]);
      else if (roll <= 38) await this.preorder(market);
      else if (roll <= 48) await this.buyInSale(market);
      else if (roll <= 56) await this.buyInDrop(market);
      else if (roll <= 62) await this.checkOut();
      else if (roll <= 74) await this.adjust(market);
      else if (roll <= 76) await this.rename(market);
      else if (roll <= 82) await ask(move(market.shopId, this.random));
      else if (roll <= 86) await deliver(market.shopId, this.random, ask);
      else if (roll <= 90) await this.count(market);
      else if (roll <= 91) await this.scheduleSale(market);
      else if (roll <= 93)
        await ask(define(market.shopId, this.random.pick(["GIFT", "AWAITED"]), this.random.between(0, 2)));
      else if (this.repeatable.length > 0) await this.turn().then(() => this.send(this.random.pick(this.repeatable)));
    }
  }

  /** Now and then to both servers at once, as after a double click. */
  private async send(operation: Operation): Promise<boolean> {
    const routes = this.random.shuffled([
      [0, 1],
      [1, 0],
    ]);
    const copies = routes.slice(0, this.random.percent(5) ? 2 : 1);
    return (await Promise.all(copies.map((servers) => this.clients.send(operation, servers)))).includes(true);
  }

  private async ask(request: Request): Promise<Operation | undefined> {
    await this.turn();
    const operation = this.clients.record(request);
    if (!(await this.send(operation))) return undefined;
    if ("id" in operation.body || operation.path.endsWith("/undo")) this.repeatable.push(operation);
    return operation;
  }

  /** Gives the lines that the order now wants, or undefined where that cannot be known. */
  private async amend(
    shopId: string,
    orderId: string,
    before: Line[],
    lines: Line[],
    terms = {},
  ): Promise<Line[] | undefined> {
    await this.turn();
    const body = { id: newId("amendment"), lines, ...terms };
    const operation = this.clients.record({
      kind: "amend",
      shopId,
      orderId,
      lines,
      path: `/orders/${orderId}/amendments`,
      body,
    });
    if (!(await this.send(operation))) return wasSurelyRefused(operation) ? before : undefined;
    this.repeatable.push(operation);
    return lines;
  }

  private someLines(from = ON_SALE): Line[] {
    const skus = this.random.shuffled(from).slice(0, this.random.between(1, 2));
    return skus.map((sku) => ({ sku, quantity: this.random.between(1, 3) }));
  }

  private async adjust({ shopId }: Market): Promise<void> {
    const request = adjustment(shopId, this.random);
    const undo =
      (await this.ask(request)) &&
      this.random.percent(15) &&
      (await undoAdjustment(this.clients, request, this.random));
    if (undo) await this.ask(undo);
  }

  private async rename({ shopId, aliases }: Market): Promise<void> {
    const request = rename(shopId, this.random);
    if (await this.ask(request)) aliases[request.path.replace("/skus/", "")] = request.body.code as string;
  }

  private async buy({ shopId, aliases }: Market, lines = this.someLines(), terms = {}): Promise<void> {
    const paid = this.random.percent(15);
    const holdSeconds = this.random.percent(25) ? 1 : LONG_HOLD_SECONDS;
    // One unit of each line goes by its other code, and must be added to the rest.
    const spelt = lines
      .flatMap(({ sku, quantity }) => [
        { sku, quantity: quantity - 1 },
        { sku: aliases[sku] ?? sku, quantity: 1 },
      ])
      .filter(({ quantity }) => quantity > 0);
    const request = orderRequest(shopId, lines, { ...terms, lines: spelt, paid, holdSeconds });
    if (!(await this.ask(request))) return;
    if (!paid && holdSeconds === 1) {
      if (this.random.percent(70)) return;
      // Races the expiry.
      await sleep(this.random.between(800, 1_500));
    }
    const isAmended = !("sale" in terms) && this.random.percent(30);
    const wanted = isAmended
      ? await this.amend(shopId, request.orderId, lines, this.someLines([...ON_SALE, "GIFT"]), { holdSeconds })
      : lines;
    if (wanted) await this.fulfil(shopId, request.orderId, wanted, paid);
  }

  /** Tries to ship until its units have come, and then gives up its place. */
  private async preorder({ shopId }: Market): Promise<void> {
    const { random } = this;
    const some = (): Line[] => [{ sku: "AWAITED", quantity: random.between(1, 3) }];
    const terms = { preorder: true, holdSeconds: random.percent(25) ? 1 : LONG_HOLD_SECONDS };
    const request = orderRequest(shopId, some(), terms);
    if (!(await this.ask(request))) return;
    const { orderId } = request;
    // A late payment and an amendment both put an old order before newer ones.
    if (terms.holdSeconds === 1) await sleep(random.between(800, 1_500));
    const lines = random.percent(30) ? await this.amend(shopId, orderId, request.lines, some(), terms) : request.lines;
    if (!lines) return;
    const step = (kind: "pay" | "ship" | "cancel", path: string, body = {}): Request => ({
      kind,
      shopId,
      orderId,
      lines,
      path: `/orders/${orderId}/${path}`,
      body,
    });
    if (!(await this.ask(step("pay", "pay")))) return;
    for (let tries = random.between(1, 3); tries > 0; tries--) {
      await sleep(WORKER_ROUND_MS);
      await this.turn();
      const shipment = this.clients.record(step("ship", "shipments", { id: newId("shipment") }));
      await this.send(shipment);
      if (!wasSurelyRefused(shipment)) return;
    }
    await this.ask(step("cancel", "cancel"));
  }

  /** Names no sale, and spells the buyer in either case. */
  private async buyInDrop({ shopId }: Market): Promise<void> {
    const sizes = (): Line[] => this.someLines(["SMALL", "LARGE"]);
    const [lines, hold] = [sizes(), { holdSeconds: DROP_HOLD_SECONDS }];
    const buyer = `${this.random.pick(["fan", "FAN"])}${this.random.between(1, 10)}@example.com`;
    const request = orderRequest(shopId, lines, { buyer, ...hold });
    if (!(await this.ask(request))) return;
    const { orderId } = request;
    const wanted = await this.amend(shopId, orderId, lines, sizes(), hold);
    if (wanted)
      await this.ask({ kind: "cancel", shopId, orderId, lines: wanted, path: `/orders/${orderId}/cancel`, body: {} });
  }

  private async buyInSale(market: Market): Promise<void> {
    if (!market.sale) return this.scheduleSale(market);
    const terms = { sale: market.sale, buyer: `buyer-${this.random.between(1, 12)}` };
    await this.buy(market, [{ sku: "FLASH", quantity: this.random.between(1, 2) }], terms);
  }

  private async checkOut(): Promise<void> {
    const markets = this.random.shuffled(this.markets).slice(0, this.random.between(2, 3));
    const parts = markets.map(({ shopId }) => ({ shopId, lines: this.someLines().slice(0, 1) }));
    const cart = await this.ask(
      checkoutRequest(parts.flatMap(({ shopId, lines }) => lines.map((line) => ({ shopId, ...line })))),
    );
    if (cart?.kind !== "checkout") return;
    for (const { shopId, lines } of parts) {
      await this.fulfil(shopId, cart.orders?.find((order) => order.shopId === shopId)?.id as string, lines, false);
    }
  }

  /** The rest of an order's life. */
  private async fulfil(shopId: string, orderId: string, ordered: Line[], paid: boolean): Promise<void> {
    const { random } = this;
    const step = (kind: "pay" | "cancel" | "ship" | "return", lines: Line[], body = {}): Promise<unknown> => {
      const path = `/orders/${orderId}/${{ pay: "pay", cancel: "cancel", ship: "shipments", return: "returns" }[kind]}`;
      return this.ask({ kind, shopId, orderId, lines, path, body });
    };
    if (!paid && random.percent(20)) return void (await step("cancel", ordered));
    if (!paid && !(await step("pay", ordered))) return;

    let left = ordered;
    const [first, ...others] = ordered as [Line, ...Line[]];
    if (first.quantity > 1 && random.percent(30)) {
      const lines = [{ sku: first.sku, quantity: 1 }];
      if (!(await step(random.pick(["cancel", "ship"]), lines, { id: newId("part"), lines }))) return;
      left = [{ sku: first.sku, quantity: first.quantity - 1 }, ...others];
    }
    if (random.percent(5)) return;
    if (random.percent(15)) return void (await step("cancel", left));
    const [shipmentId, returnId, lines] = [newId("shipment"), newId("return"), left];
    const undo = (kind: "unship" | "unreturn", path: string, reference: string, lines: Line[]): Promise<unknown> =>
      this.ask({
        kind,
        shopId,
        orderId,
        lines,
        reference,
        path: `/orders/${orderId}/${path}/${reference}/undo`,
        body: {},
      });
    if (!(await step("ship", lines, { id: shipmentId, ...(random.percent(2) && { location: "north" }) }))) return;
    if (random.percent(8)) {
      if (await undo("unship", "shipments", shipmentId, lines)) await step("ship", lines, { id: newId("shipment") });
      return;
    }
    const destination = random.pick([{}, {}, { location: "north" }, { location: "set-aside" }, { restock: false }]);
    const back = first.sku === "GIFT" && random.percent(50) ? [{ sku: "PLENTY", quantity: 1, bundle: "GIFT" }] : lines;
    const isReturned =
      random.percent(15) && (await step("return", back, { id: returnId, lines: back, ...destination }));
    if (isReturned && random.percent(30)) await undo("unreturn", "returns", returnId, back);
  }

  /** Two traders who start from the same count race, and one must be refused. */
  private async count(market: Market): Promise<void> {
    const [sku, actual] = ["COUNTED", market.counted + this.random.between(1, 5)];
    const body = { id: newId("count"), changes: [{ sku, actual, expectedActual: market.counted, location: "main" }] };
    const lines = [{ sku, quantity: actual }];
    if (await this.ask({ kind: "set", shopId: market.shopId, lines, path: "/stock-changes", body })) {
      market.counted = Math.max(market.counted, actual);
    }
  }

  private async scheduleSale(market: Market): Promise<void> {
    if (++market.salesScheduled > MAX_SALES_OF_SKU) return this.buyInDrop(market);
    const body = { id: newId("sale"), sku: "FLASH", quota: 12, perBuyerLimit: 2, ...WINDOW };
    if (await this.ask({ kind: "sale", shopId: market.shopId, lines: [], path: "/sales", body })) market.sale = body.id;
  }
}
