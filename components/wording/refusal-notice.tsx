import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { AccountRefusal } from "@/lib/stock/access/membership";
import type { Refusal } from "@/lib/stock/results";
import { useWording } from "./use-wording";

interface RefusalNoticeProps {
  refusal: Refusal | AccountRefusal | null;
  className?: string;
}

export function RefusalNotice({ refusal, className }: RefusalNoticeProps): ReactNode {
  const wording = useWording();
  if (!refusal) return null;
  return (
    <Notice tone={refusal.code === "unavailable" ? "warn" : "bad"} className={className}>
      {wording.refusal(refusal)}
    </Notice>
  );
}
