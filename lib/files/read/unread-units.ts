// No list of headers is complete. A column that is not read may still say that units cannot be sold.

import type { UnreadUnits } from "../../stock/imports";
import type { HeldRole } from "../../stock/imports/options";
import { readCount } from "../../stock/numbers/counts";
import type { SheetRow } from "../formats/sheet";
import type { FileRow } from "./file-row";
import type { FoundTable } from "./find-table";
import { means } from "./headers";

const GOING_OUT = "(ship|d[ie]spatch|fulfil|pick|pack|collect|sen[dt])";

/** The first that fits a header is its meaning. */
const WORDS: [HeldRole, RegExp[]][] = [
  [
    "unavailable",
    [
      /\b(un|non|not) ?(for )?(avail|sell|sal|fulfil)|damage|defect|quarantin|blocked|expired/,
      /\b(broken|faulty|spoil(ed|t)|scrap(ped)?|rejected|frozen|qc|inspection)\b/,
      /不可|次品|残次|残品|不良|冻结|凍結|破损|破損|损坏|損壞|报废|報廢|瑕疵|过期|過期|待检|待檢|质检/,
    ],
  ],
  [
    "committed",
    [
      /reserv|alloc|commit|promised|earmark|spoken for|set aside|\b(in|open|sales|customer|pending|unpaid) orders?\b/,
      /\b(held|hold|locked|picked|packed|res|resv|rsvd?|assigned|outgoing|due out|owed|back ?ordered|pre ?(sold|ordered))\b/,
      new RegExp(
        `(?<!(avail\\w*|free) )\\b(un|(not|not yet|awaiting|waiting for|pending|to|to be) )${GOING_OUT}|^pending( qty| quantity)?$`,
      ),
      /[占佔]用|锁定|鎖定|锁库|[预預][留占佔订訂定]|保留|[待未](发|發|出库|出庫|出货|出貨|配货|拣货)|已售未|已分配|(?<!可)承[诺諾]/,
    ],
  ],
  [
    "available",
    [
      /avail|sellable|sale?able|\bfree (stock|qty|quantity|to)\b|^free$|\batp\b|可用|可售|可销|可銷|可配|可卖|可承[诺諾]/,
    ],
  ],
];
const NO_UNITS =
  /\b(date|on(?! (hold|reserve))|from|since|until|by|days?|id|price|cost|value|amount|online|status|is)\b|[?%]|金额|日期|时间|天数|是否|状态/;

export interface UnreadUnitsWatch {
  see(row: FileRow, sheetRow: SheetRow): void;
  /** Refuses the rows whose count such columns would lower. Gives what to ask the seller, one meaning at a time. */
  refuseRows(): UnreadUnits | null;
}

export function watchUnreadUnits(table: FoundTable): UnreadUnitsWatch {
  const suspects = suspectsOf(table).map((suspect) => ({ ...suspect, seen: new Map<FileRow, number>() }));
  return {
    see(row, { cells, values }) {
      for (const { columns, seen } of suspects) {
        const counts = columns.map((at) => looseCount(values?.[at] ?? cells[at] ?? "")).filter((each) => each !== null);
        if (counts.length > 0)
          seen.set(
            row,
            counts.reduce((sum, count) => sum + count),
          );
      }
    },
    refuseRows() {
      for (const { role, columns, seen } of suspects) {
        const text = columns.map((at) => table.layout.headers[at]).join(" + ");
        let rows = 0;
        for (const [row, units] of seen) {
          const count = row.count ?? row.currentCount ?? 0;
          const { unavailable = 0, committed = 0 } = row.heldBack ?? {};
          const held = role === "available" ? count - unavailable - committed - units : units;
          if (row.problem || count <= 0 || held <= 0) continue;
          row.problem = { kind: "unread_units", text, units: Math.min(held, count) };
          // So that they go along if the refused rows are downloaded.
          row.heldBack =
            role === "unavailable"
              ? { unavailable: unavailable + held, committed }
              : { unavailable, committed: committed + held };
          rows += 1;
        }
        if (rows > 0) return { role, columns, rows };
      }
      return null;
    },
  };
}

/** A negative counts as none, which matters where the column is of what is available. */
function looseCount(cell: string): number | null {
  const count = readCount(cell);
  if (count === null || typeof count === "number") return count;
  if (count.kind === "ambiguous") return Number(cell.replace(/\D/g, ""));
  return count.kind === "negative" ? 0 : null;
}

function suspectsOf({ layout, columns, columnLocations, picks, headerRow }: FoundTable): Omit<UnreadUnits, "rows">[] {
  const { headers } = layout;
  const isSellable = columns.quantity.some(
    (at) => means(headers[at], "available", "fulfillable") || roleOf(headers[at] ?? "") === "available",
  );
  if (isSellable || columns.available.length > 0 || columnLocations || headerRow === null) return [];
  const read = new Set(Object.values(layout.columns).flat());
  const roles = headers.map((header, at) => (read.has(at) ? undefined : roleOf(header)));
  // What is available settles the other two, so it is asked about first.
  return (["available", "committed", "unavailable"] as const).flatMap((role) => {
    const found = [...roles.keys()].filter((at) => roles[at] === role);
    if (found.length === 0 || picks[role]) return [];
    return { role, columns: role === "available" ? found.slice(0, 1) : found };
  });
}

function roleOf(header: string): HeldRole | undefined {
  const words = header
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[\s_.-]+/g, " ")
    .toLowerCase();
  return NO_UNITS.test(words) ? undefined : WORDS.find(([, all]) => all.some((pattern) => pattern.test(words)))?.[0];
}
