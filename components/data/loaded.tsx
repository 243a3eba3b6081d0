import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { useWording } from "@/components/wording/use-wording";
import type { Refusal } from "@/lib/stock/results";
import type { Read } from "./use-read";
import { clearUrlParams, useUrlParams } from "./use-url-params";

/** Shows a read's data once there is any, and until then that it is loading or why it failed. */
export function Loaded<Value>({
  read,
  children,
}: {
  read: Read<Value>;
  children: (data: Value) => ReactNode;
}): ReactNode {
  if (read.refusal && (read.data === undefined || read.outdated)) {
    return <Refused refusal={read.refusal} onRetry={read.refetch} />;
  }
  return read.data === undefined ? <LoadingState /> : children(read.data);
}

function Refused({ refusal, onRetry }: { refusal: Refusal; onRetry: () => void }): ReactNode {
  const t = useTranslations("common");
  const why = useWording().refusal(refusal);
  const [params] = useUrlParams();
  // Trying a wrong address again would not help.
  if (refusal.code === "invalid_request") {
    return (
      <ErrorState title={t("wrongAddress")} description={why}>
        {Object.keys(params).length > 0 && <Button onClick={clearUrlParams}>{t("clearFilters")}</Button>}
      </ErrorState>
    );
  }
  return (
    <ErrorState title={t("loadFailed")} description={why}>
      <Button onClick={onRetry}>{t("retry")}</Button>
    </ErrorState>
  );
}
