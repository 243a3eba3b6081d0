import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "amqplib";
import { execa } from "execa";
import { onExit } from "signal-exit";
import { TOOL_FOLDER } from "../lib/runtime/paths";
import { unpackDebian } from "../lib/runtime/stores/programs";
import { freePort } from "./free-port";
import { temporaryFolder } from "./throwaway-stores";

const UNPACKED = join(TOOL_FOLDER, "debian-rabbitmq");
const UNPACKED_MARK = join(UNPACKED, "ready");
const SERVER = "usr/lib/rabbitmq/bin/rabbitmq-server";
const installed = existsSync(join("/", SERVER));

/** Only CI fetches a broker. Elsewhere its tests run if one is at hand. */
export const BROKER_AT_HAND = installed || existsSync(UNPACKED_MARK) || Boolean(process.env.CI);

export interface ThrowawayBroker {
  url: string;
  /** Starts it again, at the same address and on the same data. */
  start(): Promise<void>;
  /** Runs rabbitmqctl. */
  control(...args: string[]): Promise<{ stdout: string }>;
  /** kill -9. */
  kill(): Promise<void>;
  close(): Promise<void>;
}

/** Debian's RabbitMQ in a temporary folder. It and its own epmd listen on loopback only. */
export async function startThrowawayBroker(): Promise<ThrowawayBroker> {
  const root = installed ? "/" : await unpackBroker();
  const folder = await temporaryFolder();
  const [port, nodePort, epmdPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const password = crypto.randomUUID();
  const url = `amqp://test:${password}@127.0.0.1:${port}`;
  const config = [`listeners.tcp.1 = 127.0.0.1:${port}`, "default_user = test", `default_pass = ${password}`];
  await writeFile(join(folder, "rabbitmq.conf"), `${config.join("\n")}\n`);
  const erlang = join(root, "usr/lib/erlang/bin");
  const env = {
    NODE_ENV: process.env.NODE_ENV,
    PATH: erlang + delimiter + process.env.PATH,
    HOME: folder,
    LANG: "C.UTF-8",
    ERL_EPMD_PORT: String(epmdPort),
    // Read by every Erlang node, so also by those that RabbitMQ starts as it boots.
    ERL_AFLAGS: "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1} +sbwt none +sbwtdcpu none +sbwtdio none",
    RABBITMQ_NODENAME: "test@localhost",
    RABBITMQ_DIST_PORT: String(nodePort),
    RABBITMQ_CONF_ENV_FILE: join(folder, "rabbitmq-env.conf"),
    RABBITMQ_CONFIG_FILE: join(folder, "rabbitmq.conf"),
    RABBITMQ_ADVANCED_CONFIG_FILE: join(folder, "advanced.config"),
    RABBITMQ_ENABLED_PLUGINS_FILE: join(folder, "enabled_plugins"),
    RABBITMQ_MNESIA_BASE: join(folder, "data"),
    RABBITMQ_LOG_BASE: join(folder, "log"),
  };
  // Each in a process group of its own, since the server is a shell script around Erlang.
  const launch = (path: string, args: string[]): ChildProcess =>
    spawn(path, args, { env, cwd: folder, detached: true, stdio: "pipe" });
  const epmd = launch(join(erlang, "epmd"), ["-address", "127.0.0.1"]);
  let server: ChildProcess | undefined;
  const forget = onExit(() => {
    for (const child of [server, epmd]) void killGroup(child);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  const broker: ThrowawayBroker = {
    url,
    async start() {
      server = launch(join(root, SERVER), []);
      let output = "";
      for (const stream of [server.stdout, server.stderr]) stream?.on("data", (text) => (output += text));
      while (!(await accepts(url))) {
        if (server.exitCode !== null) throw new Error(`RabbitMQ did not start:\n${output}`);
        await sleep(200);
      }
    },
    control: (...args) => execa(join(root, SERVER, "../rabbitmqctl"), args, { env, extendEnv: false, cwd: folder }),
    kill: () => killGroup(server),
    async close() {
      await Promise.all([killGroup(server), killGroup(epmd)]);
      await rm(folder, { recursive: true, force: true, maxRetries: 5 });
      forget();
    },
  };
  await broker.start();
  return broker;
}

/** Unpacked and not installed, so that no system service is set up. */
async function unpackBroker(): Promise<string> {
  if (existsSync(UNPACKED_MARK)) return UNPACKED;
  console.error(`Unpacking RabbitMQ from Debian's packages into ${UNPACKED} (once)…`);
  await rm(UNPACKED, { recursive: true, force: true });
  await unpackDebian("rabbitmq-server", UNPACKED);
  const erlang = join(UNPACKED, "usr/lib/erlang");
  const runtimes = (await readdir(erlang)).filter((name) => name.startsWith("erts-"));
  for (const script of ["", ...runtimes].map((name) => join(erlang, name, "bin/erl")).filter(existsSync)) {
    await writeFile(script, (await readFile(script, "utf8")).replaceAll("=/usr/lib/erlang", `="${erlang}"`));
  }
  await writeFile(UNPACKED_MARK, "");
  return UNPACKED;
}

async function killGroup(child: ChildProcess | undefined): Promise<void> {
  if (!child?.pid || child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid, "SIGKILL");
  await once(child, "exit");
}

function accepts(url: string): Promise<boolean> {
  return connect(url).then(
    (connection) => connection.close().then(() => true),
    () => false,
  );
}
