import clsx from "clsx";
import { CircleAlert, Inbox, type LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: ReactNode;
  description?: ReactNode;
  /** Buttons for the next step. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon = Inbox, title, description, children }: EmptyStateProps): ReactNode {
  return (
    <div className="grid justify-items-center px-6 py-14 text-center">
      <span className="grid size-10 place-items-center rounded-xl bg-ink/6 text-muted">
        <Icon className="size-5" />
      </span>
      <p className="wrap-anywhere mt-3 font-semibold">{title}</p>
      {description && <p className="wrap-anywhere mt-1 max-w-md text-muted">{description}</p>}
      {children && <div className="mt-4 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

export function ErrorState(props: Omit<EmptyStateProps, "icon">): ReactNode {
  return (
    <div role="alert">
      <EmptyState icon={CircleAlert} {...props} />
    </div>
  );
}

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div className={clsx("rounded-md bg-ink/6 motion-safe:animate-pulse", className)} />;
}

export function LoadingState(): ReactNode {
  const t = useTranslations("common");
  return (
    <div role="status" aria-busy aria-label={t("loading")} className="grid gap-4 p-4">
      {["w-1/3", "w-full", "w-5/6", "w-11/12", "w-2/3"].map((width) => (
        <Skeleton key={width} className={clsx("h-5", width)} />
      ))}
    </div>
  );
}
