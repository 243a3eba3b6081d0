import { Command, InvalidArgumentError, Option } from "commander";
import type { MovedShard } from "../engine/move/move-shards";
import type { MoveProgress } from "../engine/move/progress";
import { adopt } from "../runtime/further-databases";
import type { Context } from "../services/context";
import { listShards, listShops, type ShardList } from "../services/shards/list-shards";
import { type MoveSummary, moveShards } from "../services/shards/move-shards";
import { ALL_SHARDS, describeShards, SIMULATION_SHARD, settingOf } from "../stock/installation/shards";
import { defineCommand } from "./command";
import { namedShop } from "./named-shop";
import { type OutputOptions, print, say } from "./output";
import { withContext } from "./with-context";

const SAY_EVERY_MS = 1_000;
const SHOPS_NAMED = 3;

const list = defineCommand("list", "show which database has each shard, and its shops").action(
  async (options: OutputOptions) => {
    const found = await withContext((context) => {
      // The list itself says what is wrong with a database.
      if (context.log.level === "error") context.log.level = "silent";
      return listShards(context);
    });
    print(options, found, found.databases.map((database) => describeDatabase(database, found)).join("\n\n"));
  },
);

interface MoveOptions extends OutputOptions {
  to: string;
  shop?: string;
  shard?: number[];
}

const move = defineCommand("move", "move shards to another database, while their shops go on selling")
  .requiredOption("--to <name>", "home for DATABASE_URL, or east for DATABASE_URL_EAST", (name) => name.toLowerCase())
  .addOption(new Option("--shop <id>", "this shop's shard, with any other shops in it").conflicts("shard"))
  .option("--shard <numbers>", "such as 7, 0-24 or 0-9,20", parseShards)
  .action(async (options: MoveOptions) => {
    if (options.shop === undefined && !options.shard) throw new Error("Say what to move, with --shop or --shard.");
    let hasBegun = false;
    const moving = withContext((context, stop) =>
      moveAsAsked(context, options, () => {
        stop.throwIfAborted();
        hasBegun = true;
      }),
    );
    const summary = await moving.catch((error: Error) => {
      if (!hasBegun) throw error;
      throw new Error(`${error.message}
The move is not finished. Nothing is lost: run the same command again to go on.`);
    });
    const unreached = summary.unreached.map(
      (name) => `\nDatabase ${name} could not be asked for old rows. Run this again once it can.`,
    );
    const are = summary.shards.length === 1 ? "is" : "are";
    const already = summary.moved.length === 0 ? " already" : "";
    print(
      options,
      summary,
      `${named(summary.shards, "Shard")} ${are} in ${summary.database}${already}.${unreached.join("")}`,
    );
  });

export const shardCommand = new Command("shard")
  .description("spread shops over several databases")
  .addCommand(list)
  .addCommand(move);

async function moveAsAsked(
  context: Context,
  { to, shop, shard }: MoveOptions,
  onProgress: () => void,
): Promise<MoveSummary> {
  const { placement } = context;
  const target = placement.named.find(({ name }) => name === to);
  if (!target) {
    const names = placement.named.map(({ name }) => name).join(", ");
    throw new Error(`${settingOf(to)} is not set, so there is no database ${to} to move to. These are set: ${names}.`);
  }
  const shards = shard ?? [(await namedShop(context, shop ?? "")).shard];
  await adopt(placement, target);

  const all = await listShops(context);
  let [current, quietUntilMs] = [-1, 0];
  function report(progress: MoveProgress): void {
    onProgress();
    const { shard, database, stage } = progress;
    const isNew = stage === "copying" && shard !== current;
    if (!isNew && performance.now() < quietUntilMs) return;
    [current, quietUntilMs] = [shard, performance.now() + SAY_EVERY_MS];
    const shops = nameShops(all.filter((shop) => shop.shard === shard)) || "no shops";
    say(isNew ? `Shard ${shard}: moving from ${database} to ${to}, with ${shops}` : describeProgress(progress));
  }
  const onMoved = ({ shard, from, pauseMs }: MovedShard): void =>
    say(`Shard ${shard}: handed over from ${from} to ${to}. Orders waited ${pauseMs} ms.`);
  return moveShards(context, { shards, to, report, onMoved });
}

function nameShops(shops: { id: string | number; name: string }[]): string {
  const some = shops.slice(0, SHOPS_NAMED).map(({ id, name }) => `${name} (id ${id})`);
  return [...some, ...(shops.length > SHOPS_NAMED ? [`${shops.length - SHOPS_NAMED} more`] : [])].join(", ");
}

function parseShards(text: string): number[] {
  const chosen = text.split(",").flatMap((part) => {
    const [, first = "", last = first] = /^\s*(\d+)(?:\s*-\s*(\d+))?\s*$/.exec(part) ?? [];
    if (!first || Number(first) > Number(last) || Number(last) > SIMULATION_SHARD) {
      throw new InvalidArgumentError(`Give numbers from 0 to ${SIMULATION_SHARD}, such as 7, 0-24 or 0-9,20.`);
    }
    return ALL_SHARDS.slice(Number(first), Number(last) + 1);
  });
  return ALL_SHARDS.filter((shard) => chosen.includes(shard));
}

function describeProgress({ shard, database, stage, rows, total = 0 }: MoveProgress): string {
  const of = total >= rows ? ` of ${total.toLocaleString("en")}` : "";
  const doing = stage === "deleting" ? `deleting its old rows in ${database}` : stage;
  return `Shard ${shard}: ${doing}, at row ${rows.toLocaleString("en")}${of}`;
}

function describeDatabase({ name, shards, detail, copies }: ShardList["databases"][number], all: ShardList): string {
  const lines = [`${name} (${settingOf(name)}): ${shards.length > 0 ? named(shards, "shard") : "no shards"}`];
  if (detail) lines.push(detail);
  for (const { shard, shops, movingTo } of all.shards.filter(({ database }) => database === name)) {
    if (shops.length === 0) continue;
    lines.push(`Shard ${shard}${movingTo ? `, being moved to ${movingTo}` : ""}: ${nameShops(shops)}`);
  }
  for (const { shard, database, movingTo } of all.shards.filter((each) => copies.includes(each.shard))) {
    const finish = `stockade shard move --shard ${shard} --to ${database}`;
    if (!movingTo) lines.push(`A move has left rows of shard ${shard} here. Run it again, or delete them: ${finish}`);
  }
  return lines.join("\n  ");
}

function named(shards: number[], word: string): string {
  return `${word}${shards.length === 1 ? "" : "s"} ${describeShards(shards)}`;
}
