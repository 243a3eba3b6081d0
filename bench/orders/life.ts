// An order's whole life on one hot SKU. Each caller holds, pays and ships, and that counts as one.
import { randomUUID } from "node:crypto";
import { refuseUnless } from "../../lib/db/driver/plain-mysql";
import type { Caller } from "../../lib/engine/types";
import { holdUnderRowLocks } from "../../lib/simulator/strategies/row-lock";
import { TrialTables, whereSku } from "../../lib/simulator/trial/tables";
import { callers } from "./in-process";
import { audit, CALLERS, HOT_SKU, install, must, PLENTY, type Rig, stockShop } from "./rig";
import { type Findings, takeTurns } from "./turns";

const LINES = [{ sku: HOT_SKU, quantity: 1 }];
const SKU = { shop: 0, sku: HOT_SKU };

export async function life(rig: Rig): Promise<Findings> {
  const context = await install(rig);
  const { engine } = context;
  const caller: Caller = { shop: await stockShop(context, [HOT_SKU], PLENTY), actor: "simulator" };
  engine.startWorker();
  const throughEngine = async (): Promise<number> => {
    const id = randomUUID();
    must(await engine.placeOrder(caller, { id, lines: LINES, paid: false, holdSeconds: 900 }));
    must(await engine.payOrder(caller, id));
    must(await engine.shipOrder(caller, id, { id }));
    return 1;
  };

  const tables = await TrialTables.open(await install(rig), { skus: [{ ...SKU, stock: PLENTY }] });
  rig.cleanup.add(() => tables.basics.close?.());
  await tables.query([`ALTER TABLE trial_stock ADD actual INT NOT NULL DEFAULT ${PLENTY}`]);
  // The rival's payment leaves the hot row alone, and it stores no shipment's id. Both favour it.
  const underRowLocks = async (): Promise<number> => {
    const order = { id: randomUUID(), shop: 0, lines: LINES };
    const step = (kind: "pay" | "ship", ...last: string[]): Promise<boolean> => {
      const [update = "", ...rows] = tables.rows.stepped([order], kind);
      return tables.commit([update, refuseUnless("ROW_COUNT() = 1"), ...rows, ...last]);
    };
    const takeOffShelf = `UPDATE trial_stock SET actual = actual - 1 WHERE ${whereSku(SKU)}`;
    if ((await holdUnderRowLocks(tables, order)) && (await step("pay")) && (await step("ship", takeOffShelf))) return 1;
    throw new Error("row-lock refused a step.");
  };

  const standings = await takeTurns(rig, [
    callers("engine", CALLERS, throughEngine),
    callers("row-lock", CALLERS, underRowLocks),
  ]);
  const [own, rival] = standings;
  await audit(context, [caller.shop], 0);
  const actual = must(await engine.readSkus(caller.shop, [HOT_SKU])).skus.get(HOT_SKU)?.actual;
  const [[[rivalActual]]] = await tables.query<[[[number]]]>(["SELECT actual FROM trial_stock"]);
  if (actual !== PLENTY - own.answers || rivalActual !== PLENTY - rival.answers) {
    throw new Error("The wrong number of units has shipped.");
  }
  return { standings, figures: [{ what: "rate ÷ row-lock's", value: own.perSecond / rival.perSecond }] };
}
