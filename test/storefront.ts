import type { Stockade } from "./stockade";

/** A shop that has 100 of one SKU, as its storefront sees it through any of the installation's servers. */
export interface StorefrontShop {
  order(server: Stockade, id: string): Promise<Response>;
  available(server: Stockade): Promise<number>;
  get(server: Stockade, path: string): Promise<unknown>;
}

const SKU = "红色 'mug' \\ 🍵";

export async function openShopOn(first: Stockade): Promise<StorefrontShop> {
  const { apiKey } = await first.json("shop", "create", "--name", "茶具 & more");
  const call = (server: Stockade, path: string, body?: unknown) =>
    fetch(`${server.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const get = async (server: Stockade, path: string) =>
    (await call(server, path.replace("{code}", encodeURIComponent(SKU)))).json();
  const created = await call(first, "/products", { name: "Mug", skus: [{ code: SKU, actual: 100 }] });
  if (!created.ok) throw new Error(await created.text());
  return {
    order: (server, id) => call(server, "/orders", { id, lines: [{ sku: SKU, quantity: 1 }] }),
    available: async (server) => (await get(server, "/skus/{code}")).available,
    get,
  };
}
