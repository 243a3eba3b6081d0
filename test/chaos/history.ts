// The clients' own records: all that the checker knows of a run, apart from what it finds in the stores.

export interface Line {
  sku: string;
  quantity: number;
}

export interface Attempt {
  server: number;
  sentMs: number;
  endedMs: number;
  /** 0 where the connection failed. */
  status: number;
  code?: string;
}

/** One request under one id, however often it was sent. */
export type Operation = {
  path: string;
  body: Record<string, unknown>;
  attempts: Attempt[];
} & (
  | {
      kind: "create" | "adjust" | "set" | "sale" | "reserve" | "pay" | "cancel" | "ship" | "return";
      shopId: string;
      orderId?: string;
      /** The units that the client means it to move, by its own arithmetic. */
      lines: Line[];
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
