import type { ReactNode } from "react";
import { readForPage, type ShopParams } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SettingsScreen } from "@/components/settings/settings-screen";

export const generateMetadata = titled("settings.title");

export default async function SettingsPage({ params }: ShopParams): Promise<ReactNode> {
  return <SettingsScreen {...(await readForPage((await params).shopId, "settings"))} />;
}
