/** In the order that lua/includes/shard.lua expects. */
export const KEY_NAMES = [
  "meta",
  "skus",
  "orders",
  "operations",
  "sales",
  "buyers",
  "due",
  "closed",
  "unsettled",
  "log",
] as const;
export type KeyName = (typeof KEY_NAMES)[number];

/** The braces are a hash tag: Redis Cluster keeps a shard's keys on one node, and spreads shards over nodes. */
export function shardKey(keyPrefix: string, shard: number, name: KeyName): string {
  return `${keyPrefix}{${shard}}:${name}`;
}

/** Names a shop's SKU, order or sale within its shard. */
export function fieldOf(shopId: number | string, id: string): string {
  return `${shopId}:${id}`;
}
