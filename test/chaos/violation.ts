export interface Violation {
  rule:
    | "lost"
    | "applied twice"
    | "never accepted"
    | "oversold"
    | "wrong parts"
    | "out of turn"
    | "available too soon"
    | "over the limit"
    | "unexplained"
    | "stores differ"
    | "in two databases"
    | "wrong answer";
  detail: string;
}
export type Report = (rule: Violation["rule"], detail: string) => void;
