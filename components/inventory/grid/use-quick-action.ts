import { useTranslations } from "next-intl";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";

type Quick = `${"archive" | "restore"}${"Sku" | "Product"}`;

/** Archives or restores what is called `name`, at once, because either can be taken back. Says whether it did. */
export function useQuickAction<Name extends Quick>(
  action: Name,
  name: string,
  input: WriteInput<Name>,
): () => Promise<boolean> {
  const t = useTranslations("inventory.actions");
  const { run } = useShopAction<Quick>(action);
  const does = action.startsWith("archive") ? "archive" : "restore";
  const toast = useToast();
  const wording = useWording();
  return async () => {
    const result = await run(input);
    if (result.ok) toast(t(`${does}d`, { name, left: "stillArchived" in result ? Number(result.stillArchived) : 0 }));
    else toast(result.code === "unavailable" ? t(`${does}Unknown`, { name }) : wording.refusal(result), "bad");
    return result.ok;
  };
}
