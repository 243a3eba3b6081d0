import { afterAll, beforeAll, expect, inject, it } from "vitest";
import { select, selectOwned } from "./books";
import { Clients } from "./clients";
import { callApi } from "./http";
import { type Installation, install } from "./installation";
import { OUTCOME_SENT, OUTCOME_UNSENT } from "./moments";
import { checkAtRest, stockShops } from "./run";
import { checkoutRequest } from "./trade";
import type { Moment } from "./wiretap";

let site: Installation;
let clients: Clients;
beforeAll(async () => {
  site = await install({ mysqlUrl: inject("databaseUrl"), topology: "cluster" });
  clients = new Clients(site);
  await stockShops(site, clients);
});
afterAll(() => site.close());

const newCart = (sku = "PLENTY", quantities = [1, 1, 1, 1]) =>
  clients.record(checkoutRequest(site.shops.map(({ shopId }, n) => ({ shopId, sku, quantity: quantities[n] }))));
const lastAnswer = (cart) => cart.attempts.at(-1);
const held = (sku: string) =>
  Promise.all(
    site.shops.map(async ({ apiKey }) => (await callApi(site.servers[1].url, apiKey, `/skus/${sku}`)).body.held),
  );

/** Kills server 0 as it coordinates a cart. A loaded machine can make a cart miss its deadline before that moment. */
async function orphanCart(moment: Moment, beforeKill = async (_cart) => {}) {
  for (;;) {
    const cart = newCart();
    const catching = site.wiretap.catch(moment);
    const answer = callApi(site.servers[0].url, site.platformKey, cart.path, cart.body);
    const caught = await catching;
    if (!caught) continue;
    await beforeKill(cart);
    await site.servers[0].stop("SIGKILL");
    caught.cut();
    await answer;
    return cart;
  }
}

const unsettledPartsOf = async (cart) =>
  selectOwned(site.databases, "SELECT status FROM orders", `AND checkout_id = '${cart.body.id}'`);
const outcomeOf = async (cart) =>
  (await select(site.databases.databaseUrl, `SELECT outcome FROM checkouts WHERE id = '${cart.body.id}'`))[0]?.outcome;

it("holds all the parts or none, with the parts on three nodes and in two databases", async () => {
  const primaries = await site.redis.primaries();
  const shardsOn = await Promise.all(primaries.map(async (node) => (await node.call("KEYS", "*:meta")).length));
  expect(shardsOn.sort()).toEqual([1, 1, 2]);

  // Only the last shop runs short, after three carts.
  const carts = Array.from({ length: 8 }, () => newCart("RARE", [1, 1, 1, 10]));
  let confirmed = (await Promise.all(carts.map((cart, n) => clients.send(cart, [n % 2])))).filter(Boolean).length;
  while (confirmed < 3) confirmed += Number(await clients.send(newCart("RARE", [1, 1, 1, 10]), [0]));
  await expect.poll(() => held("RARE")).toEqual([3, 3, 3, 30]);
  expect(await checkAtRest(site, clients)).toEqual([]);
});

it("rolls every part back when the coordinator dies before it has decided", async () => {
  const cart = await orphanCart(OUTCOME_UNSENT);
  await expect.poll(() => outcomeOf(cart)).toBe("aborted");
  await expect.poll(() => held("PLENTY")).toEqual([0, 0, 0, 0]);
  await clients.send(cart, [1]);
  expect(lastAnswer(cart).code).toBe("checkout_aborted");

  await site.restart(0);
  expect(await checkAtRest(site, clients)).toEqual([]);
});

it("keeps every part when the coordinator dies after it has confirmed", async () => {
  const cart = await orphanCart(OUTCOME_SENT, (cart) => expect.poll(() => outcomeOf(cart)).toBe("confirmed"));
  await expect.poll(() => unsettledPartsOf(cart)).toEqual([]);
  await expect.poll(() => held("PLENTY")).toEqual([1, 1, 1, 1]);
  await clients.send(cart, [1]);
  expect(lastAnswer(cart).status).toBe(200);

  await site.restart(0);
  expect(await checkAtRest(site, clients)).toEqual([]);
});
