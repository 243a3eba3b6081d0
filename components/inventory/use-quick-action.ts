import { useShopAction } from "@/components/data/use-action";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import type { Result } from "@/lib/stock/results";

/** For a menu line that acts at once, because what it does can be taken back. */
export function useQuickAction(
  action: (shopId: number, input: unknown) => Promise<Result>,
  input: object,
  done: string,
): () => Promise<void> {
  const { run } = useShopAction(action);
  const toast = useToast();
  const wording = useWording();
  return async () => {
    const result = await run(input);
    if (result.ok) toast(done);
    else toast(wording.refusal(result), "bad");
  };
}
