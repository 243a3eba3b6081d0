"use server";

import { z } from "zod";
import { runAsSeller } from "@/app/_door/seller";
import { decideLiveness } from "@/lib/services/live/liveness";
import { createLocation, deleteLocation, editLocation } from "@/lib/services/locations/commands";
import { deleteEmptyShop } from "@/lib/services/shops/delete-shop";
import { renameShop } from "@/lib/services/shops/rename-shop";
import { SetCurrency, setCurrency } from "@/lib/services/shops/set-currency";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import { CreateLocation, EditLocation, LocationId } from "@/lib/stock/commands";
import { SetLive } from "@/lib/stock/installation/liveness";
import type { Result } from "@/lib/stock/results";
import { RenameShop } from "@/lib/stock/views/team";

export async function renameShopAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: RenameShop, input }, renameShop);
}

export async function deleteShopAction(shopId: number, input: unknown): Promise<Result | AccountRefusal> {
  return runAsSeller({ shopId, role: "owner", schema: z.strictObject({}), input }, deleteEmptyShop);
}

export async function createLocationAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: CreateLocation, input }, createLocation);
}

export async function editLocationAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: EditLocation.extend({ id: LocationId }), input }, editLocation);
}

export async function deleteLocationAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: z.strictObject({ id: LocationId }), input }, deleteLocation);
}

/** The role in this shop does not decide it: the service asks who may speak for all of them. */
export async function setLiveAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "viewer", schema: SetLive, input }, decideLiveness);
}

export async function setCurrencyAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: SetCurrency, input }, setCurrency);
}
