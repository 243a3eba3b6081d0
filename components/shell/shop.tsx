"use client";

import { createContext, type ReactNode, use, useEffect, useMemo } from "react";
import { type ReadParams, shopUrl } from "@/components/data/urls";
import { type ActorNames, hasRole, type MemberShop, type Role } from "@/lib/stock/access/membership";
import { LAST_SHOP_COOKIE, rememberChoice } from "./cookies";

export interface CurrentShop extends MemberShop {
  /** `href("/orders", { sku, status: "open" })`. */
  href: (path?: string, params?: ReadParams) => string;
  /** Only for hiding controls: the server checks the role again. */
  can: (least: Role) => boolean;
}

const ShopContext = createContext<CurrentShop | null>(null);

export const MemberNames = createContext<ActorNames>({});

export function useShop(): CurrentShop {
  const shop = use(ShopContext);
  if (!shop) throw new Error("useShop works only under /shops/[shopId].");
  return shop;
}

export function ShopProvider({
  shop,
  names,
  children,
}: {
  shop: MemberShop;
  names: ActorNames;
  children: ReactNode;
}): ReactNode {
  useEffect(() => rememberChoice(LAST_SHOP_COOKIE, shop.id), [shop.id]);
  const current = useMemo<CurrentShop>(
    () => ({
      ...shop,
      href: (path, params) => shopUrl(shop.id, path, params),
      can: (least) => hasRole(shop.role, least),
    }),
    [shop],
  );
  return (
    <ShopContext value={current}>
      <MemberNames value={names}>{children}</MemberNames>
    </ShopContext>
  );
}
