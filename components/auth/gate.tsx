import type { ReactNode } from "react";
import { PreferencesMenu } from "@/components/shell/preferences";
import { Logo } from "@/components/ui/logo";
import { type Back, BackLink } from "@/components/ui/page-header";

interface GateProps {
  title: string;
  description?: string;
  back?: Back;
  children?: ReactNode;
}

/** The frame of a page outside any shop. */
export function Gate({ title, description, back, children }: GateProps): ReactNode {
  return (
    <main className="mx-auto max-w-md px-4 py-8 sm:pt-[14vh]">
      <div className="overflow-clip rounded-2xl border bg-surface shadow-card">
        <div className="flex bg-rail px-6 py-5 text-rail-ink">
          <Logo />
        </div>
        <div className="wrap-anywhere p-6">
          {back && <BackLink {...back} />}
          <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
          {children && <div className="mt-5">{children}</div>}
        </div>
      </div>
      <div className="mt-3 flex justify-end">
        <PreferencesMenu />
      </div>
    </main>
  );
}
