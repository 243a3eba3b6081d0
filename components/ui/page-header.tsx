import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

export interface Back {
  href: string;
  label: string;
}

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  back?: Back;
  actions?: ReactNode;
}

export function PageHeader({ title, description, back, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-x-4 gap-y-3">
      <div className="min-w-0">
        {back && <BackLink {...back} />}
        <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{title}</h1>
        {description && <p className="wrap-anywhere mt-0.5 text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}

export function BackLink({ href, label }: Back): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className="-ml-1 mb-1 inline-flex items-center text-[13px] text-muted hover:text-ink"
    >
      <ChevronLeft className="size-4" />
      {label}
    </Link>
  );
}
