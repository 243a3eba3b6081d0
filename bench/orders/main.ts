import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { Argument, Command } from "commander";
import { alone, bundle, drop, history, hot, locations, spread } from "./in-process";
import { life } from "./life";
import { http, memory, soldOut, twoServers } from "./over-http";
import { fill, preorder } from "./preorders";
import { chart, middleRun, report } from "./report";
import { type Rig, withRig } from "./rig";
import type { Findings } from "./turns";

const SCENARIOS: Record<string, [title: string, run: (rig: Rig) => Promise<Findings>]> = {
  hot: ["One hot SKU, 256 callers, in process", hot],
  drop: ["An exclusive drop of five sizes with a limit per buyer", drop],
  locations: ["A SKU that is at ten locations", locations],
  bundle: ["A hot bundle of three parts", bundle],
  preorder: ["A hot pre-order", preorder],
  fill: ["From a receipt until its waiting orders are filled", fill],
  http: ["One hot SKU, 256 connections, over HTTP", http],
  "sold-out": ["Sold-out answers over HTTP", soldOut],
  alone: ["One caller alone", alone],
  spread: ["Three-line orders over 10,000 SKUs in 50 shops", spread],
  life: ["Hold, pay and ship on one hot SKU", life],
  history: ["The hot SKU with a million orders stored", history],
  "two-servers": ["Two servers on the hot SKU", twoServers],
  memory: ["Memory through five minutes of orders", memory],
};

const command = new Command("npm run bench --")
  .description("Races Stockade against its rivals on throwaway stores. Needs Linux, and wrk for the HTTP scenarios.")
  .addArgument(new Argument("[scenarios...]", "which to run (default: all)").choices(Object.keys(SCENARIOS)))
  .option("--seconds <n>", "of each turn", Number, 4)
  .option("--rounds <n>", "after the warm-up", Number, 5)
  .option("--runs <n>", "of each scenario, each on new stores", Number, 1)
  .option("--chart <file>", "draws the hot scenario as SVG")
  .parse();
const {
  chart: chartFile,
  runs,
  ...options
} = command.opts<{ seconds: number; rounds: number; runs: number; chart?: string }>();

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
for (const [name, [title, run]] of Object.entries(SCENARIOS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  console.log(`### ${title}\n`);
  const found: Findings[] = [];
  while (found.length < runs) found.push(await withRig(options, run));
  process.stdout.write(report(...found));
  if (name === "hot" && chartFile)
    writeFileSync(chartFile, chart(`${title}: orders per second`, middleRun(found).standings));
}
