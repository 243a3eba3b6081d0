import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAccountAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";

/** Loads `next` afresh, so that nothing that was read stays in the tab. `warning` must be rendered. */
export function useSignOut(next: () => string): { signOut: () => Promise<void>; warning: ReactNode } {
  const t = useTranslations();
  const action = useAccountAction("signOut");

  async function signOut(): Promise<void> {
    if (!(await action.run({})).ok) return;
    sessionStorage.clear();
    window.location.assign(next());
  }

  const warning = action.unanswered !== undefined && (
    <Dialog title={t("auth.stillSignedIn")} description={t("auth.stillSignedInHelp")} onClose={action.reset}>
      <DialogFooter>
        <Button variant="primary" busy={action.pending} onClick={signOut}>
          {t("common.retry")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
  return { signOut, warning };
}
