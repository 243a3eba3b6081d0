import { useTranslations } from "next-intl";
import { useShopAction } from "@/components/data/use-action";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import type { Result } from "@/lib/stock/results";

/** Archives or restores what is called `name`, at once, because either can be taken back. Says whether it did. */
export function useQuickAction(
  does: "archive" | "restore",
  name: string,
  action: (shopId: number, input: unknown) => Promise<Result<{ stillArchived?: number }>>,
  input: object,
): () => Promise<boolean> {
  const t = useTranslations("inventory.actions");
  const { run } = useShopAction(action);
  const toast = useToast();
  const wording = useWording();
  return async () => {
    const result = await run(input);
    if (result.ok) toast(t(`${does}d`, { name, left: result.stillArchived ?? 0 }));
    else toast(result.code === "unavailable" ? t(`${does}Unknown`, { name }) : wording.refusal(result), "bad");
    return result.ok;
  };
}
