export interface Sale {
  id: string;
  sku: string;
  quota: number;
  perBuyerLimit: number | null;
  /** ISO 8601. */
  startsAt: string;
  /** ISO 8601. Ending a sale early moves it. */
  endsAt: string;
  /** Units in the sale's orders, less those cancelled or expired. */
  sold: number;
  /** The part of `sold` that is paid for. */
  paid: number;
}
