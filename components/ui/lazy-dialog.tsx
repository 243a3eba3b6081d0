import { useTranslations } from "next-intl";
import { type ComponentType, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useToast } from "./toast";

/** Fetches a dialog when it opens. Not `dynamic()`: offline, its failure would replace the page and any unsaved counts. */
export function lazyDialog<Props extends { onClose: () => void }>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return function LazyDialog(props: Props): ReactNode {
    const t = useTranslations("common");
    const toast = useToast();
    const [Dialog, setDialog] = useState<ComponentType<Props>>();
    const giveUp = useEffectEvent(() => {
      toast(t("loadFailed"), "bad");
      props.onClose();
    });
    useEffect(() => {
      load().then((loaded) => setDialog(() => loaded), giveUp);
    }, []);
    return Dialog ? <Dialog {...props} /> : null;
  };
}
