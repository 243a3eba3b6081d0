"use server";

import { runAsSeller } from "@/app/_door/seller";
import { changeStock } from "@/lib/services/catalogue/commands";
import { archiveProduct, archiveSku, restoreProduct, restoreSku } from "@/lib/services/inventory/archive";
import {
  AddSkus,
  addProduct,
  addSkus,
  editSku,
  OfProduct,
  OfSku,
  RenameProduct,
  renameProduct,
  SetLowStockDefault,
  setLowStockDefault,
} from "@/lib/services/inventory/edit-catalogue";
import { moveStock } from "@/lib/services/locations/commands";
import { ChangeStock, CreateProduct, MoveStock } from "@/lib/stock/commands";
import { SkuEdit } from "@/lib/stock/commands/catalogue";
import type { Result } from "@/lib/stock/results";

export async function saveCountsAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: ChangeStock, input }, changeStock);
}

export async function moveStockAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: MoveStock, input }, moveStock);
}

export async function addProductAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: CreateProduct, input }, addProduct);
}

export async function addSkusAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: AddSkus, input }, addSkus);
}

export async function renameProductAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: RenameProduct, input }, renameProduct);
}

export async function editSkuAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: SkuEdit, input }, editSku);
}

export async function setLowStockDefaultAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: SetLowStockDefault, input }, setLowStockDefault);
}

export async function archiveSkuAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: OfSku, input }, archiveSku);
}

export async function restoreSkuAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: OfSku, input }, restoreSku);
}

export async function archiveProductAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: OfProduct, input }, archiveProduct);
}

export async function restoreProductAction(shopId: number, input: unknown): Promise<Result<{ stillArchived: number }>> {
  return runAsSeller({ shopId, role: "staff", schema: OfProduct, input }, restoreProduct);
}
