// Each mend through the API of a real server, on a small case and on the largest. Every step's result is checked.
import { parseArgs } from "node:util";
import { createShopWithKey } from "../lib/services/shops/create-shop-with-key";
import { MAX_LINES, MAX_SALE_SKUS } from "../lib/stock/limits";
import { install, must, type Rig, serve, withRig } from "./orders/rig";

const { values } = parseArgs({ options: { rows: { type: "string", default: "100000" } } });
const SMALL = 5;

/** Milliseconds by step, for a shop whose import has `rows` and whose other writes have as many lines as they may. */
async function measure(url: string, apiKey: string, rows: number): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  async function call(request: string, body?: object | string, step?: string) {
    const [method, path] = request.split(" ");
    const sent = { method, headers: { authorization: `Bearer ${apiKey}` } };
    const startMs = performance.now();
    const response = await fetch(`${url}/api/v1${path}`, {
      ...sent,
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${request} answered ${JSON.stringify(answer).slice(0, 500)}`);
    if (step) times.set(step, performance.now() - startMs);
    return answer;
  }
  const codes = Array.from({ length: rows }, (_, at) => `ITEM-${at}`);
  const lines = (quantity: number, more = {}) => codes.slice(0, MAX_LINES).map((sku) => ({ sku, quantity, ...more }));
  const latest = async (): Promise<string> => `/steps/${(await call("GET /skus/ITEM-0/ledger")).items[0].step}/undo`;

  const file = ["SKU,Product,Quantity", ...codes.map((code, at) => `${code},Product ${at >> 2},50`)].join("\n");
  await call("POST /imports?apply=true", file, "(the import itself)");
  const undoImport = await latest();

  await call("POST /deliveries", { id: "po", to: "main", supplier: "Kiln", lines: lines(40, { unitCost: "4" }) });
  await call("POST /deliveries/po/amendments", { id: "1", lines: lines(30) }, "amend a purchase order");
  await call("POST /deliveries/po/receipts", { id: "box", lines: lines(100) }, "(the receipt itself)");
  await call("POST /orders", { id: "o", lines: lines(3), paid: true });
  await call("POST /orders/o/shipments", { id: "parcel" });
  await call("POST /deliveries/po/receipts/box/corrections", { id: "1", lines: lines(0) }, "correct a receipt");
  await call("POST /orders/o/returns", { id: "back", lines: lines(1) }, "(the return itself)");
  await call("POST /orders/o/returns/back/undo", undefined, "undo a return");
  await call("POST /orders/o/shipments/parcel/undo", undefined, "undo a shipment");
  await call("POST /orders/o/cancel");
  await call("POST /moves", { id: "m", from: "main", to: "set-aside", lines: lines(2) });
  await call(`POST ${await latest()}`, undefined, "undo a move");

  const items = (quota: number) => codes.slice(0, MAX_SALE_SKUS).map((sku) => ({ sku, quota }));
  const window = { startsAt: "2090-01-01T00:00:00Z", endsAt: "2091-01-01T00:00:00Z" };
  await call("POST /sales", { id: "drop", exclusive: true, items: items(5), ...window });
  await call("PATCH /sales/drop", { items: items(6), paused: true }, "edit a sale");
  await call("PATCH /skus/ITEM-1", { code: "RENAMED" }, "change a code");

  await call(`GET ${undoImport}`, undefined, "preview an import's undo");
  const { units } = await call(`POST ${undoImport}`, undefined, "undo an import");
  if (units !== 50 * rows || !(await call("GET /audit")).ok) throw new Error("The mends do not add up.");
  return times;
}

await withRig({ seconds: 0, rounds: 0 }, async (rig: Rig) => {
  const context = await install(rig);
  const { url } = await serve(rig, { databaseUrl: context.databaseUrl }, ["--api-only"]);
  const runs: Map<string, number>[] = [];
  // The first warms the server up.
  for (const rows of [SMALL, SMALL, Number(values.rows)])
    runs.push(await measure(url, must(await createShopWithKey(context, { name: "Benchmark" })).apiKey, rows));
  process.stdout.write("| step | small, ms | large, ms |\n| --- | --: | --: |\n");
  for (const [step, largeMs] of runs[2] ?? [])
    process.stdout.write(`| ${step} | ${Math.round(runs[1]?.get(step) ?? 0)} | ${Math.round(largeMs)} |\n`);
});
