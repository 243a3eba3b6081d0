import { resolve } from "node:path";
import { readHeader } from "../runtime/backup/read";
import { hasTables, restoreBySwap, restoreIntoEmpty } from "../runtime/backup/restore";
import { writeBackup } from "../runtime/backup/write";
import { settingOf } from "../stock/installation/shards";
import { defineCommand } from "./command";
import { describeLiveness } from "./live";
import { type OutputOptions, print } from "./output";
import { withStores } from "./with-context";

export const backupCommand = defineCommand("backup", "write all data to one file; the server may keep running")
  .argument("[file]", "the file to write (default: stockade-<time>.backup, here)")
  .action(async (name: string | undefined, options: OutputOptions) => {
    const file = resolve(name ?? `stockade-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}.backup`);
    const summary = await withStores(({ databaseUrl }, { furtherDatabases }, stop) =>
      writeBackup({ databaseUrl, furtherDatabases }, file, stop),
    );
    print(options, { file, ...summary }, `Wrote ${summary.rows} rows to ${file}`);
  });

export const restoreCommand = defineCommand("restore", "bring back the data of a backup; stop the server first")
  .argument("<file>", "a file that `stockade backup` wrote")
  .option("--replace", "set aside the data that the private MySQL holds now")
  .option("--live", "it takes the original's place, so send webhooks and use RabbitMQ from the start")
  .action(async (file: string, options: OutputOptions & { replace?: boolean; live?: boolean }) => {
    const isLive = options.live ?? false;
    await readHeader(file);
    const summary = await withStores(({ databaseUrl, alone }, settings, stop) => {
      const how = { isLive, furtherDatabases: settings.furtherDatabases, stop };
      if (settings.databaseUrl) return restoreIntoEmpty(databaseUrl, file, how);
      return alone(async () => {
        if (!options.replace && (await hasTables(databaseUrl))) {
          throw new Error(`${settings.dataFolder} holds data already: add --replace to put the backup in its place.`);
        }
        return restoreBySwap(databaseUrl, file, how);
      });
    });
    const skipped = summary.skippedTables.map((table) => `\nLeft out ${table}, which is not a table of Stockade's.`);
    const placed = Object.entries(summary.placed).map(([name, now]) =>
      name === now
        ? `\nThe shards of ${name} are in ${name} again: start every server with the same ${settingOf(name)}.`
        : `\nThe shards of ${name} are in ${now}, since ${settingOf(name)} is not set.`,
    );
    const { rows, takenAt } = summary;
    const standing = describeLiveness({ isLive, origin: "restored", takenAt });
    print(
      options,
      { ...summary, isLive },
      `Restored ${rows} rows, as of ${takenAt}.${[...placed, ...skipped].join("")}\n\n${standing}`,
    );
  });
