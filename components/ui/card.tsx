import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** Has no padding, so that a table can fill it. Other content goes in a `CardBody`. */
export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    <div className={clsx("min-w-0 overflow-clip rounded-xl border bg-surface shadow-card", className)} {...props} />
  );
}

interface CardHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
}

export function CardHeader({ title, description, actions }: CardHeaderProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 border-b px-4 py-3">
      <div className="min-w-0">
        <h2 className="font-semibold">{title}</h2>
        {description && <p className="wrap-anywhere text-[13px] text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}

export function CardBody({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("p-4", className)} {...props} />;
}
