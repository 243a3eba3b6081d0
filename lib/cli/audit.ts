import { createTranslator } from "use-intl/core";
import { z } from "zod";
import sync from "../../messages/en/sync.json" with { type: "json" };
import { auditInstallation, type InstallationAudit, type ShopProblem } from "../services/sync/audit-installation";
import { describeProblem, nameRecord, STORE_NAMES } from "../stock/views/sync";
import { accepted, checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

const PROBLEMS_SHOWN = 50;
const ShopId = z
  .string()
  .regex(/^\d{1,10}$/, "Must be a shop's id")
  .transform(Number);

export const auditCommand = defineCommand("audit", "check every record against the history, and Redis against MySQL")
  .option("--shop <id>", "only this shop", checkedBy(ShopId))
  .option("--repair", "repair what is found, then check again")
  .action(async (options: OutputOptions & { shop?: number; repair?: boolean }) => {
    const request = { shopId: options.shop, repair: options.repair };
    const audit = accepted(await withContext((context) => auditInstallation(context, request)));
    const ok = audit.problems.length === 0;
    print(options, { ...audit, ok }, describe(audit));
    if (!ok) process.exitCode = 1;
  });

function describe({ shopsChecked, skusChecked, problems, repaired, corrections }: InstallationAudit): string {
  const t = createTranslator({ locale: "en", messages: sync });
  const list = <Item extends { shopId: string }>(items: Item[], words: (item: Item) => string): string[] => [
    ...items.slice(0, PROBLEMS_SHOWN).map((each) => `  shop ${each.shopId}, ${words(each)}`),
    ...(items.length > PROBLEMS_SHOWN ? [`  and ${items.length - PROBLEMS_SHOWN} more; --json lists them all`] : []),
  ];
  const problem = (each: ShopProblem): string =>
    `${"sku" in each ? each.sku : nameRecord(t, each)}: ${describeProblem(t, each)}`;
  const values = list(
    corrections,
    (each) =>
      `${nameRecord(t, each)} in ${STORE_NAMES[each.store]}: ${each.field} ${each.found ?? "none"} → ${each.right ?? "none"}`,
  );
  const checked = { skus: skusChecked, problems: problems.length };
  const wasRepaired = repaired.length > 0;
  return [
    ...(wasRepaired
      ? [t("audit.repaired", { problems: repaired.length }), ...list(repaired, problem), "It wrote:", ...values]
      : []),
    `Shops checked: ${shopsChecked}. ${t(problems.length === 0 ? "audit.sound" : "audit.found", checked)}`,
    ...list(problems, problem),
    ...(problems.length > 0 && !wasRepaired ? ["With --repair, it writes:", ...values] : []),
  ].join("\n");
}
