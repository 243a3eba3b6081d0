import type { Metadata } from "next";
import { cookies } from "next/headers";
import { NextIntlClientProvider } from "next-intl";
import { getLocale, getMessages } from "next-intl/server";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { THEME_COOKIE } from "@/components/shell/cookies";
import { ToastProvider } from "@/components/ui/toast";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Stockade", template: "%s · Stockade" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = (await cookies()).get(THEME_COOKIE)?.value;
  // Only the words of the pages outside a shop, which anyone can ask for.
  const { auth, common, refusals, shell, stock, team } = await getMessages();
  return (
    <html lang={await getLocale()} data-theme={theme}>
      <body>
        <NextIntlClientProvider messages={{ auth, common, refusals, shell, stock, team }}>
          <QueryProvider>
            <ToastProvider>{children}</ToastProvider>
          </QueryProvider>
        </NextIntlClientProvider>
      </body>
    </html>
  );
}
