// Every call of the API, and the dashboard's largest reads, each with as much as it may be given.
import * as limits from "../../lib/stock/limits";
import { MAIN, SET_ASIDE } from "../../lib/stock/records/location";
import { leadingWithin } from "../../lib/util/leading-within";
import { HOT_SKU } from "../orders/rig";
import type { Client } from "./client";
import { linesOf, type Seeded, times, UNITS_AT_EACH } from "./seed";

export interface Case {
  /** How many callers repeat it side by side. */
  callers: number;
  run(client: Client): Promise<unknown>;
}

const PAGE = `limit=${limits.MAX_PAGE_SIZE}`;
const MAX_URL_CHARACTERS = 60_000;

export function casesFor(seeded: Seeded, receiverUrl: string): Record<string, Case> {
  const { long, locations, spread, plain, orderIds } = seeded;
  let count = 0;
  const newId = (): string => long(`n${count++}-`);
  const next = <Item>(items: Item[]): Item => items[count++ % items.length] as Item;
  const part = encodeURIComponent;
  const wide = spread.slice(0, limits.MAX_LINES);
  const [name, note] = [long("", limits.MAX_NAME_CHARACTERS), long("", limits.MAX_NOTE_CHARACTERS)];
  const [first, last] = [locations[0], locations.at(-1)] as [string, string];
  const asked = wide.slice(0, limits.MAX_CODES_ASKED).map((code) => `code=${part(code)}`);
  const byCode = `/skus?${leadingWithin(asked, MAX_URL_CHARACTERS, ({ length }) => length).join("&")}`;
  const reads = (callers: number, ...paths: string[]): Case => ({ callers, run: ({ get }) => get(next(paths)) });
  const newOrder = (codes: string[], quantity: number, paid = false) => ({
    id: newId(),
    lines: linesOf(codes, quantity),
    paid,
    note,
    buyer: newId(),
    channel: long(""),
  });
  let [productId, widestOrder] = [undefined as string | undefined, orderIds[0] as string];

  return {
    "orders of 1,000 lines": { callers: 32, run: ({ send }) => send("POST /orders", newOrder(plain, 1)) },
    "an order's life, with SKUs at every location": {
      callers: 4,
      async run({ send }) {
        const order = newOrder(wide, 1);
        const path = `/orders/${part(order.id)}`;
        await send("POST /orders", order);
        await send(`POST ${path}/pay`);
        await send(`POST ${path}/amendments`, { id: newId(), lines: linesOf(wide, 3) });
        await send(`POST ${path}/cancel`, { id: newId(), lines: linesOf(wide) });
        await send(`POST ${path}/shipments`, { id: newId(), tracking: name });
        await send(`POST ${path}/returns`, { id: newId(), lines: linesOf(wide, 2), location: last });
      },
    },
    "shipping 1,000 lines from every location": {
      callers: 1,
      async run({ send, get, isOver }) {
        const codes = spread.slice(-limits.MAX_LINES);
        const order = newOrder(codes, UNITS_AT_EACH * (locations.length - 2), true);
        const path = `/orders/${part(order.id)}`;
        if ((await send("POST /orders", order, "insufficient_stock")).code) return;
        widestOrder = order.id;
        for (let left = order.lines; left.length > 0 && !isOver(); ) {
          const id = newId();
          const { fits } = await send(`POST ${path}/shipments`, { id, lines: left }, "too_many_rows");
          if (fits) await send(`POST ${path}/shipments`, { id, lines: left.slice(0, fits), tracking: name });
          left = left.slice(fits ?? left.length);
          await get(`${path}/shipments/${part(id)}`);
        }
      },
    },
    "old orders of 1,000 lines": {
      callers: 200,
      run: ({ send }) =>
        send(`POST /orders/${part(next(orderIds))}/amendments`, { id: newId(), holdSeconds: limits.MAX_HOLD_SECONDS }),
    },
    "counts and moves": {
      callers: 4,
      async run({ send }) {
        await send("POST /stock-changes", {
          id: newId(),
          note,
          changes: wide.map((sku) => ({ sku, by: 1, location: first })),
        });
        await send("POST /moves", { id: newId(), note, from: first, to: last, lines: linesOf(wide) }, "location_short");
      },
    },
    deliveries: {
      callers: 4,
      async run({ send }) {
        const [id, lines] = [newId(), wide.map((sku) => ({ sku, quantity: 3, unitCost: "2.5" }))];
        await send("POST /deliveries", { id, to: last, supplier: name, note, lines });
        await send(`POST /deliveries/${part(id)}/receipts`, {
          id: newId(),
          lines: linesOf(wide, 2).map((line) => ({ ...line, damaged: 1 })),
        });
        await send(`POST /deliveries/${part(id)}/close`, {});
      },
    },
    "products and sales": {
      callers: 4,
      async run({ send, get }) {
        const skus = (): { code: string; name: string }[] =>
          times(limits.MAX_LINES / 2, () => ({ code: newId(), name }));
        const [own, sale] = [skus(), newId()];
        // The first try may have taken effect before its 503.
        const made = await send("POST /products", { name, skus: own }, "sku_exists");
        const id = made.id ?? (await send(`GET /skus/${part(own[0]?.code ?? "")}`)).productId;
        await send(`POST /products/${id}/skus`, { skus: skus() }, "sku_exists");
        const items = own.slice(0, limits.MAX_SALE_SKUS).map(({ code }) => ({ sku: code, quota: 1 }));
        await send("POST /sales", {
          id: sale,
          items,
          startsAt: "2020-01-01T00:00:00Z",
          endsAt: "2099-01-01T00:00:00Z",
        });
        await get(`/sales/${part(sale)}`);
        await send(`POST /sales/${part(sale)}/end`);
        await send(`DELETE /skus/${part(own[0]?.code ?? "")}`);
      },
    },
    "details and locations": {
      callers: 16,
      async run({ send, get }) {
        const bins = Object.fromEntries(locations.map((id) => [id, long(`${count}`, limits.MAX_BIN_CHARACTERS)]));
        await send(`PATCH /skus/${part(next(spread))}`, { name, bins });
        await send(`PATCH /locations/${part(next(locations))}`, { name });
        await send("POST /locations", { id: "one-too-many", name }, "invalid_request");
        await send(`DELETE /locations/${MAIN}`, undefined, "location_in_use");
        await get("/locations");
      },
    },
    checkouts: {
      callers: 4,
      run({ checkOut }) {
        const lines = times(limits.MAX_LINES, (n) => ({
          shopId: `${seeded.smallShops[n % limits.MAX_CHECKOUT_SHOPS]?.id}`,
          sku: HOT_SKU,
          quantity: 1,
        }));
        return checkOut({ id: newId(), lines });
      },
    },
    "pages of orders": reads(32, `/orders?${PAGE}`, `/orders?${PAGE}&sort=oldest&status=held`),
    "single orders and deliveries": {
      callers: 64,
      run: ({ get }) =>
        get(
          next([`/orders/${part(widestOrder)}`, `/orders/${part(next(orderIds))}`, `/deliveries/${part(long("d0-"))}`]),
        ),
    },
    "pages of SKUs": reads(32, `/skus?${PAGE}&q=${part(name.slice(0, 9))}`, byCode, `/skus/${part(wide[0] ?? "")}`),
    products: {
      callers: 32,
      async run({ get, send }) {
        productId ??= (await send(`GET /skus/${part(wide[0] ?? "")}`)).productId;
        await get(next([`/products/${productId}`, `/products?${PAGE}`]));
      },
    },
    "pages of sales, deliveries and a ledger": reads(
      32,
      `/sales?${PAGE}`,
      `/deliveries?${PAGE}`,
      `/skus/${part(plain[0] ?? "")}/ledger?${PAGE}`,
    ),
    "readers who stop reading": {
      callers: 64,
      run: ({ stall }) => stall(next([byCode, `/orders?${PAGE}`, `/skus?${PAGE}&q=s1`])),
    },
    "the feed": reads(100, `/events?${PAGE}`, `/events?${PAGE}&type=order.held`, `/events?${PAGE}&type=delivery.sent`),
    "waiting for the feed": {
      callers: 1,
      async run({ send, get }) {
        const { nextCursor } = await send("GET /events?after=now");
        const waiting = times(400, (n) => get(`/events?after=${nextCursor}&wait=20&limit=${limits.MAX_PAGE_SIZE - n}`));
        await get("/events?after=now");
        await Promise.all([
          ...waiting,
          send("POST /stock-changes", { id: newId(), changes: plain.map((sku) => ({ sku, by: 1 })) }),
        ]);
      },
    },
    "the value of each location": reads(
      limits.MAX_HEAVY_JOBS / 2,
      `/valuation?${PAGE}`,
      `/valuation?at=${new Date().toISOString()}`,
      ...locations.map((id) => `/valuation?location=${part(id)}`),
    ),
    audits: reads(2, "/audit"),
    "an import of 200,000 rows": {
      callers: 1,
      run({ send }) {
        const rows = wide.flatMap((sku) => [...locations, MAIN, SET_ASIDE].map((id) => `${sku},${id},1\n`));
        const fitting = rows.slice(0, Math.floor(limits.MAX_FILE_BYTES / Buffer.byteLength(rows[0] ?? "")) - 1);
        return send(
          `POST /imports?mode=add&apply=true&id=${count++}`,
          Buffer.from(`sku,location,quantity\n${fitting.join("")}`),
        );
      },
    },
    webhooks: {
      callers: limits.MAX_WEBHOOKS,
      async run({ send, get }) {
        const path = `/webhooks/${part((await send("POST /webhooks", { id: newId(), url: long(receiverUrl, 500) })).id ?? "")}`;
        await send("POST /orders", newOrder(plain, 1));
        await send(`POST ${path}/test`);
        await send(`POST ${path}/secret`, { id: newId() });
        await send(`POST ${path}/resume`);
        await get("/webhooks");
        await send(`DELETE ${path}`);
      },
    },
    "the dashboard's reads": {
      callers: 16,
      run: ({ screen }) =>
        screen(
          ...next<[string, object?]>([
            [`order?orderId=${part(widestOrder)}`],
            ["picking", { orderIds: [widestOrder, ...orderIds.slice(1, limits.MAX_LINES)] }],
            ["orders"],
            ["inventory?q=s1"],
            ["inventory-live", { codes: wide }],
            ["aisle-skus", { location: last, keys: wide }],
            ["deliveries"],
            ["sales"],
          ]),
        ),
    },
    "the dashboard's exports": {
      callers: 4,
      run: ({ screen }) => screen(`${next(["stock", "value", "orders", "ledger"])}-export?format=xlsx`),
    },
  };
}
