import { Command } from "commander";
import { version } from "../../package.json";
import { withoutSecrets } from "../runtime/log";
import { accountCommand } from "./account";
import { auditCommand } from "./audit";
import { backupCommand, restoreCommand } from "./backup";
import { importCommand } from "./import";
import { keyCommand } from "./key";
import { liveCommand } from "./live";
import { say } from "./output";
import { shardCommand } from "./shard";
import { shopCommand } from "./shop";
import { signInLinkCommand } from "./sign-in-link";
import { simulateCommand } from "./simulate";
import { startCommand } from "./start";

const COMMANDS = [
  startCommand,
  shopCommand,
  shardCommand,
  signInLinkCommand,
  accountCommand,
  keyCommand,
  backupCommand,
  restoreCommand,
  liveCommand,
  importCommand,
  auditCommand,
  simulateCommand,
];

const SETTINGS_HELP = `
Settings, from the environment (docs/operating.md has them all):
  HOST, PORT          where to listen (127.0.0.1, 3000)
  DATABASE_URL        mysql://user:password@host:3306/database (a private MySQL)
  DATABASE_URL_NAME   a further database, called name, to move shards to
  REDIS_URL           redis://host:6379 (a private Redis)
  AMQP_URL            amqp://user:password@host:5672 (no queue)
  STOCKADE_DATA_DIR   where the private stores keep their data`;

const program = new Command("stockade")
  .description("A seller's stock dashboard, on an engine that cannot oversell and cannot lose an order.")
  .version(version)
  .addHelpText("afterAll", SETTINGS_HELP);
for (const command of COMMANDS) program.addCommand(command);

// A closed terminal or pipe must not keep the stores from being stopped.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  const { message, cause } = error as Error;
  // Drizzle's message is the statement; the driver's, beneath it, says what went wrong.
  say(withoutSecrets(message.startsWith("Failed query") && cause instanceof Error ? cause.message : message));
  process.exitCode = 1;
}
// Under `--dev`, Next.js leaves timers running. The empty writes wait until all output is out.
process.stdout.write("", () => process.stderr.write("", () => process.exit()));
