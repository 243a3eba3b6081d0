import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { isAddressOrRange } from "../services/webhooks/address-guard";
import { HOME, settingOf } from "../stock/installation/shards";
import { parseDatabaseUrl } from "./database";
import { DEFAULT_DATA_FOLDER } from "./paths";
import { parseRedisUrl } from "./redis";

const FURTHER_DATABASE = "DATABASE_URL_";
const LOG_LEVELS = ["debug", "info", "warn", "error", "silent"] as const;

function wholeNumber(max: number): z.ZodType<number, string> {
  const error = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(max, error));
}

const PemFile = z.string().transform((path, context) => {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    context.addIssue(`must name a file of PEM certificates (${(error as Error).message})`);
    return z.NEVER;
  }
});

// No message repeats a URL, which may hold a password.
const Variables = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: wholeNumber(65_535).default(3000),
  PUBLIC_URL: z
    .string()
    .refine(
      (url) => /^https?:\/\/[^/?#@]+\/?$/i.test(url) && URL.canParse(url),
      "must be an address without a path, such as https://stock.example.com",
    )
    .transform((url) => new URL(url).origin)
    .optional(),
  TRUST_PROXY: wholeNumber(10).default(0),
  STOCKADE_DATA_DIR: z.string().default(DEFAULT_DATA_FOLDER),
  DATABASE_URL: z.string().optional(),
  DATABASE_CA_FILE: PemFile.optional(),
  REDIS_URL: z.string().optional(),
  REDIS_CA_FILE: PemFile.optional(),
  AMQP_URL: z
    .string()
    .refine((url) => /^amqps?:\/\/./.test(url) && URL.canParse(url), "must be like amqp://user:password@host:5672")
    .optional(),
  WEBHOOK_ALLOW: z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .refine((list) => list.every(isAddressOrRange), "must list IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8")
    .optional(),
  LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(", ")}`).optional(),
  METRICS_TOKEN: z.string().min(16, "must have at least 16 characters").optional(),
});

export interface Settings {
  host: string;
  /** 0 takes any free port. */
  port: number;
  publicUrl?: string;
  /** How many proxies stand before the server, each adding to X-Forwarded-For. */
  trustedProxies: number;
  dataFolder: string;
  /** As mysql2 takes it, TLS options included. Without it, the private MySQL is used. */
  databaseUrl?: string;
  /** Those of `DATABASE_URL_NAME`, by name. */
  furtherDatabases: Record<string, string>;
  redisUrl?: string;
  redisCa?: string;
  amqpUrl?: string;
  /** The private addresses and ranges that a webhook may call. */
  webhookAllow?: string[];
  logLevel?: (typeof LOG_LEVELS)[number];
  metricsToken?: string;
}

/** Throws one sentence about the first wrong setting. An empty variable counts as not set. */
export function readSettings(environment: Record<string, string | undefined> = process.env): Settings {
  const given = Object.entries(environment).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data, error } = Variables.safeParse(Object.fromEntries(given));
  if (error) throw new Error(`${String(error.issues[0]?.path[0])} ${error.issues[0]?.message}.`);
  if (data.REDIS_URL) parseRedisUrl(data.REDIS_URL, data.REDIS_CA_FILE);
  return {
    host: data.HOST,
    port: data.PORT,
    publicUrl: data.PUBLIC_URL,
    trustedProxies: data.TRUST_PROXY,
    dataFolder: resolve(data.STOCKADE_DATA_DIR),
    databaseUrl: data.DATABASE_URL && parseDatabaseUrl(data.DATABASE_URL, data.DATABASE_CA_FILE),
    furtherDatabases: readFurtherDatabases(environment, data.DATABASE_CA_FILE),
    redisUrl: data.REDIS_URL,
    redisCa: data.REDIS_CA_FILE,
    amqpUrl: data.AMQP_URL,
    webhookAllow: data.WEBHOOK_ALLOW,
    logLevel: data.LOG_LEVEL,
    metricsToken: data.METRICS_TOKEN,
  };
}

function readFurtherDatabases(environment: Record<string, string | undefined>, ca?: string): Record<string, string> {
  const further: Record<string, string> = {};
  for (const [setting, url = ""] of Object.entries(environment)) {
    if (!setting.startsWith(FURTHER_DATABASE) || !url.trim()) continue;
    const name = setting.slice(FURTHER_DATABASE.length).toLowerCase();
    if (name === HOME) throw new Error(`${setting} cannot be set: ${HOME} is the database of DATABASE_URL.`);
    if (!/^[a-z0-9]\w{0,31}$/.test(name) || setting !== settingOf(name)) {
      throw new Error(`${setting} must end in a name of up to 32 capitals, digits and _, as DATABASE_URL_EAST does.`);
    }
    further[name] = parseDatabaseUrl(url.trim(), ca, setting);
  }
  return further;
}

/** The address at which a browser on this machine finds the server. */
export function localUrl({ host, port }: Pick<Settings, "host" | "port">): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

/** npx runs a command through a shell, which on a SIGTERM dies without passing it on. */
export function isRunByNpx(): boolean {
  return (
    process.env.npm_lifecycle_event === "npx" && /^["']?stockade["']?$/.test(process.env.npm_lifecycle_script ?? "")
  );
}

/** The names of all settings, for those who must clear them. */
export const SETTING_NAMES = [
  ...Object.keys(Variables.shape),
  ...Object.keys(process.env).filter((name) => name.startsWith(FURTHER_DATABASE)),
];
