import { createContext } from "react";
import type { SaleView } from "@/lib/stock/views/sales";

export interface FlashSaleProps {
  sku: string;
  /** Rehearses a scheduled sale. */
  sale?: SaleView;
}

export const OpenFlashSale = createContext<(subject: FlashSaleProps) => void>(() => {});
