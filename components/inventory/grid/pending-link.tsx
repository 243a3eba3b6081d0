import Link from "next/link";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";

interface PendingLinkProps {
  units: number;
  of: { sku: string } | { product: string };
  title?: string;
}

/** A pending number, which leads to the orders behind it. */
export function PendingLink({ units, of, title }: PendingLinkProps): ReactNode {
  const format = useFormatter();
  const href = useShop().href("/orders", { ...of, status: "open" });
  if (units === 0) return <span className="text-muted">0</span>;
  return (
    <Link prefetch={false} href={href} title={title} className="link inline-block min-w-6 leading-6">
      {format.number(units)}
    </Link>
  );
}
