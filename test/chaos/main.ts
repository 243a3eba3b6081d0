// npm run chaos: the full fault suite. docs/faults.md describes it.
import { randomInt } from "node:crypto";
import { Command, Option } from "commander";
import { startThrowawayMysql } from "../throwaway-stores";
import { FAULTS } from "./faults";
import { wasAccepted } from "./history";
import { TOPOLOGIES, type Topology } from "./installation";
import { startMysqlPair } from "./mysql-pair";
import { type FaultRecord, type Outcome, type Plan, runChaos, saveFailure } from "./run";

const options = new Command("npm run chaos --")
  .option("--seed <text>", "the seed of the clients' and the faults' choices", String(randomInt(1e9)))
  .option("--faults <count>", "at least this many faults", Number, 200)
  .option("--operations <count>", "at least this many operations", Number, 200_000)
  .option("--only <text>", "only the faults with this in their name", "")
  .addOption(new Option("--topology <names...>", "how the stores are set up").choices(TOPOLOGIES).default(TOPOLOGIES))
  .parse()
  .opts<{ seed: string; faults: number; operations: number; only: string; topology: Topology[] }>();

const chosen = FAULTS.filter(({ name }) => name.toLowerCase().includes(options.only.toLowerCase()));
const countOn = (topology: Topology): number => chosen.filter(({ on }) => on.includes(topology)).length;
const topologies = options.topology.filter((topology) => countOn(topology) > 0);
if (topologies.length === 0) throw new Error(`No fault on that Redis has "${options.only}" in its name.`);
if (!(options.faults >= 1 && options.operations >= 0)) throw new Error("--faults and --operations must be counts.");

console.log(`Seed ${options.seed}`);
const outcomes: Outcome[] = [];
for (const topology of topologies) {
  const mysql = await (topology === "semi-sync" ? startMysqlPair() : startThrowawayMysql());
  const west = topology === "two-mysql" ? await startThrowawayMysql() : undefined;
  const share = countOn(topology) / topologies.reduce((sum, each) => sum + countOn(each), 0);
  const plan: Plan = {
    seed: options.seed,
    mysql,
    west,
    topology,
    faults: chosen.filter(({ on }) => on.includes(topology)),
    minFaults: options.faults * share,
    minOperations: options.operations * share,
    onFault: ({ name, recoveryMs }) =>
      console.log(`${Math.round(process.uptime())} s, ${topology}: ${name}; selling again after ${recoveryMs} ms`),
  };
  const outcome = await runChaos(plan);
  console.log(
    `${topology}: ${outcome.history.length} operations, ${outcome.handOvers} hand-overs, ${outcome.violations.length} violations`,
  );
  console.log(`Ledger rows: ${JSON.stringify(outcome.ledgerRows)}`);
  outcomes.push(outcome);
  if (outcome.violations.length > 0) console.error(await saveFailure(plan, outcome));
  await Promise.all([mysql.close(), west?.close()]);
}

const faults = outcomes.flatMap((outcome) => outcome.faults);
const history = outcomes.flatMap((outcome) => outcome.history);
const violations = outcomes.flatMap((outcome) => outcome.violations);
const requests = history.reduce((sum, { attempts }) => sum + attempts.length, 0);
console.log(recoveryTimes(faults));
console.log(
  `Seed ${options.seed}: ${faults.length} faults, ${history.length} operations (${history.filter(wasAccepted).length} accepted) in ${requests} requests, ${violations.length} violations, ${Math.round(process.uptime())} s`,
);
process.exit(violations.length > 0 ? 1 : 0);

/** As Markdown, ready for docs/faults.md. */
function recoveryTimes(records: FaultRecord[]): string {
  const rows = chosen.flatMap(({ name }) => {
    const times = records.filter((record) => record.name === name).map(({ recoveryMs }) => recoveryMs);
    times.sort((a, b) => a - b);
    return times.length > 0 ? `| ${name} | ${times.length} | ${times[times.length >> 1]} | ${times.at(-1)} |\n` : [];
  });
  return `\n| fault | times | selling again, median ms | worst ms |\n| --- | ---: | ---: | ---: |\n${rows.join("")}`;
}
