import * as icons from "lucide-react";
import type { MessageKeys, Messages, NestedKeyOf } from "next-intl";
import type { Role } from "@/lib/stock/membership";

interface NavItem {
  /** Under /shops/[shopId]. */
  path: string;
  label: MessageKeys<Messages, NestedKeyOf<Messages>>;
  icon: icons.LucideIcon;
  /** The least role that sees it. */
  role?: Role;
  /** Pages without a line of their own that count as this one. */
  also?: string[];
}

/** Groups of lines, top to bottom. */
export const NAV: NavItem[][] = [
  // Daily trade.
  [
    { path: "", label: "overview.title", icon: icons.LayoutDashboard, also: ["/pace", "/sold"] },
    { path: "/inventory", label: "inventory.title", icon: icons.Boxes, also: ["/sku"] },
    { path: "/orders", label: "orders.title", icon: icons.ReceiptText, also: ["/order", "/pick"] },
    { path: "/sales", label: "sales.title", icon: icons.Zap, also: ["/sale"] },
    { path: "/activity", label: "activity.title", icon: icons.History },
    { path: "/import", label: "files.title", icon: icons.FileUp, role: "staff" },
  ],
  // The engine.
  [
    { path: "/simulator", label: "simulator.title", icon: icons.FlaskConical },
    { path: "/sync", label: "sync.title", icon: icons.RefreshCw },
  ],
  // The shop itself.
  [
    { path: "/settings/team", label: "team.title", icon: icons.Users },
    { path: "/settings/keys", label: "keys.title", icon: icons.KeyRound, role: "owner" },
    { path: "/settings", label: "settings.title", icon: icons.Settings },
  ],
];
