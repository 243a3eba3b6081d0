import { bigint, customType, decimal, int } from "drizzle-orm/mysql-core";

// Text compared byte for byte. Every collation equates some strings: `ab` and `AB`, or `a` and `a `.
const exact = customType<{ data: string; driverData: Buffer | string; config: { bytes: number } }>({
  dataType: (config) => `varbinary(${config?.bytes})`,
  fromDriver: (value) => value.toString(),
});

export const exactText = (name: string, bytes: number) => exact(name, { bytes });
/** A caller's id: 128 characters of up to four bytes. */
export const idColumn = (name: string) => exactText(name, 512);
/** See `skuKey`. Case folding and normalising can lengthen a character to twelve bytes. */
export const skuKeyColumn = (name = "sku_key") => exactText(name, 1536);
export const locationColumn = (name: string) => exactText(name, 256);
export const supplierColumn = (name: string) => exactText(name, 1020);
/** Exact, as a string. See `lib/stock/numbers/money.ts`. */
export const costColumn = (name: string) => decimal(name, { precision: 14, scale: 4 });
/** Likewise, with room for any units times any cost. */
export const moneyColumn = (name: string) => decimal(name, { precision: 30, scale: 4 });
export const shopIdColumn = () => int("shop_id", { unsigned: true }).notNull();
/** Milliseconds since 1970, so that no server's time zone can shift it. */
export const timeColumn = (name: string) => bigint(name, { mode: "number" });
export const seqColumn = (name: string) => bigint(name, { mode: "number", unsigned: true });

/** JSON in a text column: MariaDB has no JSON type, and returns its stand-in as a string. */
export const jsonText = <Value>(name: string) =>
  customType<{ data: Value; driverData: string }>({
    dataType: () => "mediumtext",
    toDriver: (value) => JSON.stringify(value),
    fromDriver: (value) => JSON.parse(value) as Value,
  })(name);
