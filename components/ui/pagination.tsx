import { ChevronLeft, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "./button";

interface PaginationProps {
  /** As "51–100 of 2,340". */
  summary?: ReactNode;
  /** Leave either out where there is no such page. */
  onPrevious?: () => void;
  onNext?: () => void;
}

/** The foot of a `Card` that holds a table. */
export function Pagination({ summary, onPrevious, onNext }: PaginationProps): ReactNode {
  const t = useTranslations("common");
  return (
    <nav aria-label={t("pages")} className="flex items-center gap-2 border-t px-4 py-2">
      <span className="mr-auto text-[13px] text-muted tabular-nums">{summary}</span>
      <Button size="sm" disabled={!onPrevious} onClick={onPrevious}>
        <ChevronLeft />
        {t("previous")}
      </Button>
      <Button size="sm" disabled={!onNext} onClick={onNext}>
        {t("next")}
        <ChevronRight />
      </Button>
    </nav>
  );
}
