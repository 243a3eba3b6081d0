// A balance as the tables keep it.
import { fromMinor, fromMinorOrNull, toMinorOrNull } from "../../stock/numbers/decimal";
import { type Balance, type Booking, ownedOf } from "../../stock/numbers/worth";
import type { NewLedgerRow, SkuStockRow } from "../records/sku-rows";

type Money = Pick<SkuStockRow, "worth" | "unitCost">;

export function readBalance(owned: number, { worth, unitCost }: Money): Balance {
  return { owned, worth: toMinorOrNull(worth), unitCost: worth === null ? null : toMinorOrNull(unitCost) };
}

export function skuBalance(sku: SkuStockRow): Balance {
  return readBalance(ownedOf(sku), sku);
}

export function moneyOf({ worth, unitCost }: Balance): Money {
  return { worth: fromMinorOrNull(worth), unitCost: fromMinorOrNull(unitCost) };
}

export function enterBooking(row: NewLedgerRow, { after, value, revalued }: Booking): Money {
  const money = moneyOf(after);
  row.owned = after.owned;
  row.value = fromMinorOrNull(value);
  if (revalued !== 0n) row.revalued = fromMinor(revalued);
  row.worth = money.worth;
  row.unitCost = money.unitCost;
  return money;
}
