/** Of the records in Redis and of the log. It must equal FORMAT in lua/includes/keys.lua. */
export const FORMAT = 3;

/** In the order that lua/includes/keys.lua expects. */
export const KEY_NAMES = ["meta", "skus", "sales", "locations", "recent", "older", "log", "names"] as const;
export type KeyName = (typeof KEY_NAMES)[number];

/** The braces are a hash tag: Redis Cluster keeps a shard's keys on one node, and spreads shards over nodes. */
export function shardKey(keyPrefix: string, shard: number, name: string): string {
  return `${keyPrefix}{${shard}}:${name}`;
}

export function shardKeys(keyPrefix: string, shard: number): string[] {
  return KEY_NAMES.map((name) => shardKey(keyPrefix, shard, name));
}

/** Names a shop's record within its shard. In `recent` and `older`, which kinds share, `id` starts with the kind. */
export function fieldOf(shopId: number | string, id: string): string {
  return `${shopId}:${id}`;
}

/** At the first colon, since an id may have more. */
export function splitField(field: string): [first: string, rest: string] {
  const colon = field.indexOf(":");
  return [field.slice(0, colon), field.slice(colon + 1)];
}
