import type { Started } from "../../simulator/simulator";
import type { Refusal, Result } from "../../stock/results";
import type { NotStarted } from "../../stock/simulation";
import type { Seller } from "../shops/membership";
import { defineWrite } from "../use-case";
import { Comparison, startComparison } from "./start-comparison";
import { FlashSale, startFlashSale } from "./start-flash-sale";

type Launched = Result<{ id: number }> | NotStarted;

export const launchFlashSale = defineWrite(
  { input: FlashSale, role: "staff" },
  async (context, seller: Seller, plan): Promise<Launched> => idOf(await startFlashSale(context, seller, plan)),
);

export const launchComparison = defineWrite(
  { input: Comparison, role: "staff" },
  async (context, seller: Seller, plan): Promise<Launched> => idOf(await startComparison(context, seller, plan)),
);

/** A browser's actions run one at a time, so none may wait for a run to end. */
function idOf(started: Started | NotStarted | Refusal): Launched {
  return started.ok ? { ok: true, id: started.run.id } : started;
}
