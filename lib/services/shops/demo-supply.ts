import type { Caller } from "../../engine/types";
import { DAY_MS } from "../../stock/limits";
import { MAIN } from "../../stock/records/location";
import { editSkus } from "../catalogue/edit-skus";
import type { Context } from "../context";
import { sendDelivery } from "../deliveries/commands";
import { setLeadTime } from "../deliveries/suppliers";

/** Each has an aisle of its own. */
const SUPPLIERS: { name: string; leadTimeDays: number; costs: Record<string, string> }[] = [
  {
    name: "Highland Beans",
    leadTimeDays: 10,
    costs: {
      "GUJI-250": "4.1000",
      "GUJI-1000": "14.8000",
      "ESP-250": "2.9500",
      "ESP-1000": "10.4000",
      "ESP-DECAF": "3.6000",
      "BAOSHAN-250": "3.4000",
      "BAOSHAN-1000": "12.2000",
    },
  },
  {
    name: "Harbour Pottery",
    leadTimeDays: 21,
    costs: {
      "MUG-BLUE": "4.2500",
      "MUG-SAND": "4.2500",
      "MUG-MOSS": "4.6000",
      "DRIP-01": "6.5000",
      "DRIP-02": "7.9000",
    },
  },
  {
    name: "Brew Gear Wholesale",
    leadTimeDays: 14,
    costs: {
      "ANNIV-KETTLE": "48.0000",
      "GRIND-BLK": "31.5000",
      "GRIND-STL": "36.0000",
      "APRON-S": "9.8000",
      "APRON-M": "9.8000",
      "APRON-L": "10.4000",
      "COLD-750": "7.2000",
      "FILT-01": "1.1250",
      "FILT-02": "1.2750",
      "SCALE-2K": "17.0000",
      "TUMB-350": "6.8000",
      "TUMB-470": "7.6000",
    },
  },
];
const STORE = { id: "high-street", name: "High Street shop", sells: true };
const AT_THE_STORE = { "ESP-250": 60, "GUJI-250": 36, "FILT-02": 40, "COLD-750": 12 };
/** One is late, and one is on its way. */
const ORDERS = [
  { id: "PO-0998", supplier: SUPPLIERS[2], dueInDays: -2, units: { "APRON-L": 30, "APRON-S": 12, "GRIND-STL": 10 } },
  { id: "PO-0999", supplier: SUPPLIERS[1], dueInDays: 9, units: { "MUG-MOSS": 48, "DRIP-02": 24 } },
];

/** Gives the demo's SKUs suppliers, costs, barcodes and bins, a second location, and open purchase orders. */
export async function supplyDemoShop(context: Context, seller: Caller): Promise<void> {
  const skus = SUPPLIERS.flatMap(({ name, costs }, aisle) =>
    Object.entries(costs).map(([code, unitCost], place) => ({
      code,
      unitCost,
      supplier: name,
      barcodes: [inStoreBarcode(100 * (aisle + 1) + place + 1)],
      bins: { [MAIN]: `${"ABC"[aisle]}-${place + 1}` },
    })),
  );
  await editSkus(context, seller, { skus });
  for (const supplier of SUPPLIERS) await setLeadTime(context, seller, supplier);

  const linesOf = (units: object) => Object.entries(units).map(([sku, quantity]) => ({ sku, quantity }));
  await context.engine.createLocation(seller, STORE);
  await context.engine.moveStock(seller, { id: "demo", from: MAIN, to: STORE.id, lines: linesOf(AT_THE_STORE) });
  for (const { id, supplier, dueInDays, units } of ORDERS) {
    const expectedAt = new Date(Date.now() + dueInDays * DAY_MS).toISOString().slice(0, 10);
    const lines = linesOf(units).map((line) => ({ ...line, unitCost: supplier?.costs[line.sku] }));
    await sendDelivery(context, seller, { id, to: MAIN, supplier: supplier?.name, expectedAt, lines });
  }
}

/** An EAN-13 that starts with 2, which is kept for a shop's own use and so is no real product's. */
function inStoreBarcode(number: number): string {
  const digits = `2${String(number).padStart(11, "0")}`;
  const sum = [...digits].reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0);
  return `${digits}${(10 - (sum % 10)) % 10}`;
}
