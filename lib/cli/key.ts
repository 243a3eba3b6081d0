import { Command, Option } from "commander";
import { z } from "zod";
import type { Context } from "../services/context";
import { createKey, createPlatformKey } from "../services/keys/create-key";
import { type KeyOwner, listKeys } from "../services/keys/list-keys";
import { revokeKey } from "../services/keys/revoke-key";
import { KeyName, type KeySummary } from "../stock/access/api-key";
import { accepted, checkedBy, defineCommand } from "./command";
import { namedShop } from "./named-shop";
import { type OutputOptions, print } from "./output";
import { describePaused } from "./paused-webhooks";
import { withContext } from "./with-context";

type Options = OutputOptions & { shop?: string; platform?: boolean };

const KeyId = z.string().regex(/^\d{1,9}$/, "Must be a number from `key list`");

function defineKeyCommand(name: string, description: string): Command {
  return defineCommand(name, description)
    .option("--shop <id>", "the shop whose key it is")
    .addOption(new Option("--platform", "the platform's key, which checks out carts across shops").conflicts("shop"));
}

async function withOwner<T>(options: Options, work: (context: Context, owner: KeyOwner) => Promise<T>): Promise<T> {
  const { shop: shopId, platform } = options;
  if (shopId === undefined && !platform) throw new Error("Say whose key it is, with --shop ID or --platform.");
  return withContext(async (context) => {
    if (shopId === undefined) return work(context, "platform");
    const shop = await namedShop(context, shopId);
    return work(context, { shop });
  });
}

function describe({ id, ending, access, name, revokedAt }: KeySummary): string {
  return [id, `stk_…${ending}`, revokedAt ? "revoked" : access, name].join("\t");
}

const create = defineKeyCommand("create", "create an API key, which is shown only once")
  .option("--name <name>", "what stock history calls it", checkedBy(KeyName), "Command line")
  .addOption(new Option("--read-only", "a shop's key that cannot write").conflicts("platform"))
  .addOption(
    new Option("--orders", "a shop's key that can read and order, but not change counts").conflicts([
      "platform",
      "readOnly",
    ]),
  )
  .action(async (options: Options & { name: string; readOnly?: boolean; orders?: boolean }) => {
    const { name, readOnly, orders } = options;
    const created = await withOwner(options, (context, owner) =>
      owner === "platform"
        ? createPlatformKey(context, { name })
        : createKey(context, owner, { name, access: readOnly ? "read" : orders ? "orders" : "write" }),
    );
    const { id, apiKey } = accepted(created);
    print(options, { id, apiKey }, `Created key ${id}. It is shown only now:\n${apiKey}`);
  });

const list = defineKeyCommand("list", "list API keys, newest first").action(async (options: Options) => {
  const { keys } = accepted(await withOwner(options, listKeys));
  print(options, { keys }, keys.map(describe).join("\n") || "There are no keys.");
});

const revoke = defineKeyCommand("revoke", "stop an API key on every server within a second, and pause its webhooks")
  .argument("<id>", "the key's number in `key list`", checkedBy(KeyId.transform(Number)))
  .action(async (id: number, options: Options) => {
    const revoked = accepted(await withOwner(options, (context, owner) => revokeKey(context, owner, { id })));
    print(options, revoked, `Revoked key ${id}.${describePaused(revoked)}`);
  });

export const keyCommand = new Command("key")
  .description("manage API keys")
  .addCommand(create)
  .addCommand(list)
  .addCommand(revoke);
