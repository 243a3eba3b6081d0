// The clients' own records: all that the checker knows of a run, apart from what it finds in the stores.

export interface Line {
  sku: string;
  quantity: number;
}

/** A ledger row that the client means a request to make. */
export interface Effect extends Line {
  kind: string;
}

export interface Attempt {
  server: number;
  sentMs: number;
  endedMs: number;
  /** 0 where the connection failed. */
  status: number;
  code?: string;
}

type ShelfKind = "create" | "adjust" | "set" | "move" | "sale" | "location" | "rename" | "define" | "undo";
type OrderKind = "reserve" | "amend" | "pay" | "cancel" | "ship" | "return" | "unship" | "unreturn";
export type DeliveryKind = "deliver" | "receipt" | "correction" | "close";

/** One request under one id, however often it was sent. */
export type Operation = {
  path: string;
  /** POST by default. */
  method?: "PATCH";
  body: Record<string, unknown>;
  attempts: Attempt[];
  /** How many attempts have had no answer yet. */
  underWay?: number;
} & (
  | {
      kind: ShelfKind | OrderKind | DeliveryKind;
      shopId: string;
      orderId?: string;
      deliveryId?: string;
      /** The units that the client means it to move, by its own arithmetic. For an amendment, the whole order. */
      lines: Line[];
      /** Its rows, where they are not simply its lines under its own kind. */
      effects?: Effect[];
      /** Of its rows, where that is not its own id. */
      reference?: string;
    }
  | {
      kind: "checkout";
      lines: (Line & { shopId: string })[];
      /** From the answer that confirmed it. */
      orders?: { shopId: string; id: string }[];
    }
);

export const isSuccess = ({ status }: Attempt): boolean => status >= 200 && status < 300;
export const isUnknown = ({ status }: Attempt): boolean => status === 0 || status >= 500;
export const wasAccepted = ({ attempts }: Operation): boolean => attempts.some(isSuccess);
/** It was refused, and no copy of it can still be accepted. */
export const wasSurelyRefused = (operation: Operation): boolean =>
  !operation.underWay && !operation.attempts.some((attempt) => isSuccess(attempt) || isUnknown(attempt));
