import { createTranslator } from "use-intl/core";
import { z } from "zod";
import sync from "../../messages/en/sync.json" with { type: "json" };
import { auditInstallation, type InstallationAudit, type ShopProblem } from "../services/sync/audit-installation";
import { describeProblem } from "../stock/views/sync";
import { accepted, checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

const PROBLEMS_SHOWN = 50;
const ShopId = z
  .string()
  .regex(/^\d{1,10}$/, "Must be a shop's id")
  .transform(Number);

export const auditCommand = defineCommand("audit", "check each SKU against its ledger, its orders and the other store")
  .option("--shop <id>", "only this shop", checkedBy(ShopId))
  .option("--repair", "repair what is found, then check again")
  .action(async (options: OutputOptions & { shop?: number; repair?: boolean }) => {
    const request = { shopId: options.shop, repair: options.repair };
    const audit = accepted(await withContext((context) => auditInstallation(context, request)));
    const ok = audit.problems.length === 0;
    print(options, { ...audit, ok }, describe(audit));
    if (!ok) process.exitCode = 1;
  });

function describe({ shopsChecked, skusChecked, problems, repaired }: InstallationAudit): string {
  const t = createTranslator({ locale: "en", messages: sync });
  const list = (found: ShopProblem[]): string[] => [
    ...found.slice(0, PROBLEMS_SHOWN).map((each) => `  shop ${each.shopId}, ${each.sku}: ${describeProblem(t, each)}`),
    ...(found.length > PROBLEMS_SHOWN ? [`  and ${found.length - PROBLEMS_SHOWN} more; --json lists them all`] : []),
  ];
  const checked = { skus: skusChecked, problems: problems.length };
  return [
    ...(repaired.length > 0 ? [t("audit.repaired", { problems: repaired.length }), ...list(repaired)] : []),
    `Shops checked: ${shopsChecked}. ${t(problems.length === 0 ? "audit.sound" : "audit.found", checked)}`,
    ...(problems.length > 0 ? [...list(problems), "To repair, add --repair."] : []),
  ].join("\n");
}
