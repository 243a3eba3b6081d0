import { readFile } from "node:fs/promises";
import { expect, it } from "vitest";
import { localUrl, readSettings, SETTING_NAMES } from "./settings";

it("listens on loopback, trusts no proxy and shows no metrics unless told to", () => {
  expect(readSettings({ PORT: "", DATABASE_URL: " " })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    trustedProxies: 0,
    databaseUrl: undefined,
    metricsToken: undefined,
  });
});

it.each([
  ["PORT", "http"],
  ["PORT", "70000"],
  ["TRUST_PROXY", "true"],
  ["PUBLIC_URL", "stock.example.com"],
  ["PUBLIC_URL", "https://example.com/stock"],
  ["LOG_LEVEL", "loud"],
  ["WEBHOOK_ALLOW", "127.0.0.1,intranet"],
  ["WEBHOOK_ALLOW", "10.0.0.0/33"],
  ["METRICS_TOKEN", "hunter2"],
  ["DATABASE_CA_FILE", "/no/such/file.pem"],
  ["DATABASE_URL", "postgres://app:hunter2@db/stock"],
  ["DATABASE_URL", "mysql://app:hunter2@db"],
  ["DATABASE_URL", "mysql://app:1#hunter2@db/stock"],
  ["DATABASE_URL", "mysql://app:hunter2%ff@db/stock"],
  ["DATABASE_URL", "mysql://app:hunter2@db/stock?ssl-mode=REQUIRED"],
  ["DATABASE_URL", "mysql://app:hunter2@127.0.0.1/stock?ssl=true"],
  ["REDIS_URL", "localhost:6379"],
  ["REDIS_URL", "redis://:hunter2%ff@one"],
  ["REDIS_URL", "redis://:hunter2@one,two"],
  ["REDIS_URL", "redis://:hunter2@one:port"],
  ["REDIS_URL", "redis://:hunter2@one?tls=true"],
  ["REDIS_URL", "redis+sentinel://:hunter2@one,two"],
  ["REDIS_URL", "redis+cluster://:hunter2@one/3"],
])("explains %s=%s in one sentence, without the password", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} (?!.*hunter2)[^\\n]+\\.$`));
});

it("gives an address that a browser can open", () => {
  expect(localUrl({ host: "0.0.0.0", port: 80 })).toBe("http://localhost:80");
  expect(localUrl({ host: "::1", port: 3000 })).toBe("http://[::1]:3000");
});

it("has compose.yaml pass on every setting that the image and its stores leave open", async () => {
  const compose = await readFile(new URL("../../compose.yaml", import.meta.url), "utf8");
  const fixed = /^(HOST|PORT|STOCKADE_DATA_DIR|\w+_CA_FILE)$/;
  expect(SETTING_NAMES.filter((name) => !fixed.test(name) && !compose.includes(` ${name}: `))).toEqual([]);
});
