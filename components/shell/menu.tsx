// Rendered on the server, which keeps the icons out of every page's JavaScript.
import * as icons from "lucide-react";
import type { MessageKeys, Messages, NestedKeyOf } from "next-intl";
import type { ReactNode } from "react";
import { type Feature, hasRole, type Role } from "@/lib/stock/access/membership";

type Label = MessageKeys<Messages, NestedKeyOf<Messages>>;

interface Page {
  /** Under /shops/[shopId]. */
  path: string;
  label: Label;
  icon: icons.LucideIcon;
  /** The least role that sees it. */
  role?: Role;
  /** Until the shop uses this, the page is under "More". */
  feature?: Feature;
  /** Pages without a line of their own that count as this one. */
  also?: string[];
}

export interface MenuGroup {
  title?: Label;
  lines: (Pick<Page, "path" | "label" | "also"> & { icon: ReactNode; isUsed: boolean })[];
}

const GROUPS: { title?: Label; pages: Page[] }[] = [
  {
    pages: [
      { path: "", label: "overview.title", icon: icons.LayoutDashboard, also: ["/pace", "/sold"] },
      { path: "/orders", label: "orders.title", icon: icons.ReceiptText, also: ["/order", "/pick"] },
      { path: "/sales", label: "sales.title", icon: icons.Zap, feature: "sales", also: ["/sale"] },
    ],
  },
  {
    title: "shell.group.stock",
    pages: [
      { path: "/inventory", label: "inventory.title", icon: icons.Boxes, also: ["/sku", "/labels"] },
      { path: "/count", label: "count.title", icon: icons.ScanBarcode, role: "staff", feature: "counting" },
      { path: "/import", label: "files.title", icon: icons.FileUp, role: "staff" },
      { path: "/activity", label: "activity.title", icon: icons.History },
    ],
  },
  {
    title: "shell.group.supply",
    pages: [
      { path: "/reorder", label: "reorder.title", icon: icons.ListRestart, feature: "suppliers", also: ["/suppliers"] },
      { path: "/deliveries", label: "deliveries.title", icon: icons.Truck, feature: "deliveries", also: ["/delivery"] },
      { path: "/value", label: "value.title", icon: icons.Coins, feature: "costs" },
      { path: "/month-end", label: "value.monthEnd.title", icon: icons.CalendarCheck, feature: "costs" },
    ],
  },
  {
    title: "shell.group.shop",
    pages: [
      { path: "/simulator", label: "simulator.title", icon: icons.FlaskConical, feature: "simulator" },
      { path: "/sync", label: "sync.title", icon: icons.RefreshCw },
      { path: "/settings/team", label: "team.title", icon: icons.Users },
      { path: "/settings/keys", label: "keys.title", icon: icons.KeyRound, role: "owner" },
      { path: "/connections", label: "connections.title", icon: icons.Plug, role: "owner", feature: "connections" },
      { path: "/settings", label: "settings.title", icon: icons.Settings },
    ],
  },
];

/** Where `features` could not be read, every page counts as used. */
export function menuFor(own: Role, features: Feature[] | undefined): MenuGroup[] {
  return GROUPS.map(({ title, pages }) => ({
    title,
    lines: pages
      .filter(({ role = "viewer" }) => hasRole(own, role))
      .map(({ path, label, also, feature, icon: Icon }) => ({
        path,
        label,
        also,
        icon: <Icon />,
        isUsed: !feature || !features || features.includes(feature),
      })),
  }));
}
