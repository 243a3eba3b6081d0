import { type Findings, percentile, type Standing } from "./turns";

export function figure(value: number): string {
  return value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

function table(head: string[], rows: string[][]): string {
  const rule = head.map((_, column) => (column === 0 ? "---" : "---:"));
  return rows.length === 0 ? "" : `${[head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n`;
}

function standingRow(each: Standing): string[] {
  const spread = `${figure(each.slowest)}–${figure(each.fastest)}`;
  const cpu = [each.nodeCpu, each.mysqlCpu, each.redisCpu].map((value) => figure(Math.round(value))).join(" + ");
  return [each.name, figure(each.perSecond), spread, figure(each.p50Ms), figure(each.p99Ms), cpu, figure(each.nodeMb)];
}

/** The run whose first figure is the median. */
export function middleRun(runs: Findings[]): Findings {
  const first = ({ figures }: Findings): number => figures[0]?.value ?? 0;
  return runs.toSorted((a, b) => first(a) - first(b))[(runs.length - 1) >> 1] as Findings;
}

/** As Markdown, ready for docs/performance.md. Of several runs it gives the middle one's table, and each figure's median. */
export function report(...runs: Findings[]): string {
  const { standings, figures } = middleRun(runs);
  const head = ["contender", "per second", "spread", "p50 ms", "p99 ms", "CPU µs: Node + MySQL + Redis", "Node MB"];
  const rows = figures.map(({ what }, index) => {
    const values = runs.map((run) => run.figures[index]?.value ?? Number.NaN);
    return [what, figure(percentile(values, 0.5)), ...(runs.length > 1 ? [values.map(figure).join(", ")] : [])];
  });
  const figureHead = runs.length > 1 ? ["figure", "median", "runs"] : ["figure", "measured"];
  return table(head, standings.map(standingRow)) + table(figureHead, rows);
}

const BAR_PIXELS = 420;
const ROW_PIXELS = 34;

/** A bar per contender, as SVG. The first is the product's. */
export function chart(title: string, standings: Standing[]): string {
  const most = Math.max(...standings.map(({ perSecond }) => perSecond));
  const bars = standings
    .toSorted((a, b) => b.perSecond - a.perSecond)
    .map((each, row) => {
      const [top, width] = [52 + row * ROW_PIXELS, Math.round((each.perSecond / most) * BAR_PIXELS)];
      return `<text x="116" y="${top + 16}" text-anchor="end">${each.name}</text>
<rect x="128" y="${top}" width="${width}" height="22" rx="3" fill="${each === standings[0] ? "#0f766e" : "#b4bcc4"}"/>
<text x="${136 + width}" y="${top + 16}">${figure(each.perSecond)}</text>`;
    });
  const height = 64 + standings.length * ROW_PIXELS;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="${height}" font-family="sans-serif" font-size="14">
<title>${title}</title>
<rect width="640" height="${height}" rx="8" fill="#fff"/>
<text x="20" y="30" font-weight="bold">${title}</text>
${bars.join("\n")}
</svg>
`;
}
