"use server";

import { runAsSeller } from "@/app/_door/seller";
import { OfSku } from "@/lib/services/simulations/read-flash-sale";
import { releaseSimulatedOrders } from "@/lib/services/simulations/simulated-orders";
import { Comparison, startComparison } from "@/lib/services/simulations/start-comparison";
import { FlashSale, startFlashSale } from "@/lib/services/simulations/start-flash-sale";
import { StopRun, stopRun } from "@/lib/services/simulations/stop-run";
import type { Started } from "@/lib/simulator/simulator";
import type { Refusal, Result } from "@/lib/stock/results";
import type { NotStarted } from "@/lib/stock/simulation";

type StartResult = Result<{ id: number }> | NotStarted;

export async function startFlashSaleAction(shopId: number, input: unknown): Promise<StartResult> {
  return idOf(await runAsSeller({ shopId, role: "staff", schema: FlashSale, input }, startFlashSale));
}

export async function startComparisonAction(shopId: number, input: unknown): Promise<StartResult> {
  return idOf(await runAsSeller({ shopId, role: "staff", schema: Comparison, input }, startComparison));
}

export async function stopRunAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: StopRun, input }, stopRun);
}

export async function releaseOrdersAction(shopId: number, input: unknown): Promise<Result<{ released: number }>> {
  return runAsSeller({ shopId, role: "staff", schema: OfSku, input }, releaseSimulatedOrders);
}

/** A browser's actions run one at a time, so this must not wait for the run to end. */
function idOf(started: Started | NotStarted | Refusal): StartResult {
  return started.ok ? { ok: true, id: started.run.id } : started;
}
