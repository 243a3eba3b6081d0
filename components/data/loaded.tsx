import { CircleAlert } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { useWording } from "@/components/wording/use-wording";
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
  const wording = useWording();
  if (read.refusal && (read.data === undefined || read.outdated)) {
    const why = wording.refusal(read.refusal);
    if (read.refusal.code === "invalid_request") return <WrongAddress why={why} />;
    return <ErrorState description={why} onRetry={read.refetch} />;
  }
  return read.data === undefined ? <LoadingState /> : children(read.data);
}

/** Trying again would not help. */
function WrongAddress({ why }: { why: string }): ReactNode {
  const t = useTranslations("common");
  const [params] = useUrlParams();
  return (
    <div role="alert">
      <EmptyState icon={CircleAlert} title={t("wrongAddress")} description={why}>
        {Object.keys(params).length > 0 && <Button onClick={clearUrlParams}>{t("clearFilters")}</Button>}
      </EmptyState>
    </div>
  );
}
