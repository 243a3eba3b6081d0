import { Command } from "commander";
import { report } from "../orders/report";
import { type Rig, withRig } from "../orders/rig";
import type { Findings } from "../orders/turns";
import { history } from "./history";
import { move } from "./move";
import { spread } from "./spread";

const KEEP = ["--keep <folder>", "keeps the seeded data there, for later runs to copy"] as const;

const program = new Command("npm run bench:databases --").description(
  "Measures large and spread installations on throwaway stores. Needs Linux, MySQL and wrk.",
);

function scenario<Options>(
  name: string,
  title: string,
  run: (rig: Rig, options: Options) => Promise<Findings>,
): Command {
  return program
    .command(name)
    .description(title)
    .option("--runs <n>", "each on new stores", Number, 1)
    .action(async (options: Options & { runs: number; seconds: number; rounds?: number }) => {
      console.log(`### ${title}\n`);
      const found: Findings[] = [];
      while (found.length < options.runs)
        found.push(await withRig({ rounds: 0, ...options }, (rig) => run(rig, options)));
      process.stdout.write(report(...found));
    });
}

scenario("move", "A shop moves to another MySQL server while it sells", move)
  .option("--orders <n>", "stored, of one line each", Number, 1_000_000)
  .option("--per-second <n>", "new orders", Number, 500)
  .option("--seconds <n>", "of orders that are timed before the move", Number, 10)
  .option(...KEEP);

scenario("spread", "50 shops on two MySQL servers, against one", spread)
  .option("--seconds <n>", "of each turn", Number, 3)
  .option("--rounds <n>", "after the warm-up", Number, 7);

scenario("history", "A shop with a long history", history)
  .option("--lines <n>", "order lines stored", Number, 10_000_000)
  .option("--lines-per-order <n>", "at least 2", Number, 2)
  .option("--cache-mb <n>", "MySQL's, in place of the private store's own choice", Number)
  .option("--lists <pattern>", "times the lists whose names match", "")
  .option("--no-lists", "times none")
  .option("--no-rate", "leaves out the hot SKU")
  .option("--seconds <n>", "of each turn", Number, 10)
  .option("--rounds <n>", "after the warm-up", Number, 3)
  .option(...KEEP);

await program.parseAsync();
