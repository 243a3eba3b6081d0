import { expect } from "vitest";
import type { Engine } from "../lib/engine/engine";
import type { Caller } from "../lib/engine/types";
import { newProductId } from "../lib/util/ids";
import { inChunks } from "../lib/util/in-chunks";

export const numbered = (start: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${start}${1000 + n}`);

/** Makes the locations, and one product whose SKUs each have `units` at every one of them and none at `main`. */
export async function spreadStock(engine: Engine, caller: Caller, codes: string[], locations: string[], units = 1) {
  const product = { productId: newProductId(), productName: "Spread", name: "", actual: 0 };
  for (const id of locations) await engine.createLocation(caller, { id, name: id, sells: true });
  for (const some of inChunks(codes))
    await engine.createSkus(caller, { skus: some.map((code) => ({ code, ...product })) });
  const changes = codes.flatMap((sku) => locations.map((location) => ({ sku, location, by: units })));
  for (const some of inChunks(changes)) {
    const command = { id: crypto.randomUUID(), reason: "received", changes: some } as const;
    expect((await engine.changeStock(caller, command)).ok).toBe(true);
  }
  return product.productId;
}
