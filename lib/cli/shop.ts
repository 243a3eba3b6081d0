import { Command } from "commander";
import { createShopWithKey } from "../services/shops/create-shop-with-key";
import { Name } from "../stock/commands";
import { accepted, checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

const create = defineCommand("create", "create a shop for the installation's owner, with an API key")
  .requiredOption("--name <name>", "the shop's name", checkedBy(Name))
  .action(async (options: OutputOptions & { name: string }) => {
    const { shopId, apiKey } = accepted(await withContext((context) => createShopWithKey(context, options)));
    print(options, { shopId, apiKey }, `Created shop ${shopId}. Its API key is shown only now:\n${apiKey}`);
  });

export const shopCommand = new Command("shop").description("manage shops").addCommand(create);
