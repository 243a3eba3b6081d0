import Link from "next/link";
import type { ReactNode } from "react";
import type { ReadParams } from "@/components/data/urls";
import { useShop } from "./shop";

interface ShopLinkProps {
  path: string;
  params: ReadParams;
  children: ReactNode;
}

/** A link in running text or a table. It does not prefetch, as a page may hold a hundred. */
export function ShopLink({ path, params, children }: ShopLinkProps): ReactNode {
  return (
    <Link href={useShop().href(path, params)} prefetch={false} className="link wrap-anywhere">
      {children}
    </Link>
  );
}

export function SkuLink({ code }: { code: string }): ReactNode {
  return (
    <ShopLink path="/sku" params={{ code }}>
      {code}
    </ShopLink>
  );
}

export function OrderLink({ id }: { id: string }): ReactNode {
  return (
    <ShopLink path="/order" params={{ id }}>
      {id}
    </ShopLink>
  );
}

export function SaleLink({ id }: { id: string }): ReactNode {
  return (
    <ShopLink path="/sale" params={{ id }}>
      {id}
    </ShopLink>
  );
}
