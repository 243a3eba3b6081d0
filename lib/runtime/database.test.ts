import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { type Certificates, createCertificates } from "../../test/certificates";
import { createTestShop, openTestContext } from "../../test/context";
import { freePort } from "../../test/free-port";
import { createThrowawayDatabase, sayInstalls, startThrowaway, type ThrowawayStore } from "../../test/throwaway-stores";
import { openTrader } from "../../test/trader";
import { createKey } from "../services/keys/create-key";
import { listKeys } from "../services/keys/list-keys";
import { takeLock } from "../simulator/lock";
import { checkDatabase, createDatabase, parseDatabaseUrl, withOwnConnection } from "./database";
import { mysqlDaemon } from "./stores/mysql";

let tls: Certificates;
let mysql: ThrowawayStore;
let port: number;
const asRoot = (sql: string) => withOwnConnection(mysql.url, (connection) => connection.query(sql));
const urlAt = (host: string, query = "") => `mysql://app:p%40ss%2Fword@${host}:${port}/stockade${query}`;

beforeAll(async () => {
  [tls, port] = await Promise.all([createCertificates("DNS:elsewhere.test"), freePort()]);
  mysql = await startThrowaway((parent, sockets) => {
    const daemon = mysqlDaemon(parent, sockets, sayInstalls);
    const onLoopback = [
      "--bind-address=127.0.0.1",
      `--port=${port}`,
      `--ssl-cert=${tls.certFile}`,
      `--ssl-key=${tls.keyFile}`,
    ];
    const withTls = (args: string[]) => args.flatMap((arg) => (arg === "--skip-networking" ? onLoopback : arg));
    return { ...daemon, prepare: () => daemon.prepare().then((launch) => ({ ...launch, args: withTls(launch.args) })) };
  });
  await createDatabase(mysql.url);
  await asRoot("CREATE USER app@localhost IDENTIFIED BY 'p@ss/word' REQUIRE SSL");
  await asRoot("GRANT ALL ON stockade.* TO app@localhost");
});
afterAll(() => Promise.all([mysql.close(), tls.remove()]));

it("works over TLS, as a user who has rights to one database only", async () => {
  const context = await openTestContext({ databaseUrl: parseDatabaseUrl(urlAt("127.0.0.1"), tls.ca) });
  onTestFinished(context.close);
  const caller = await createTestShop(context);
  expect(await context.engine.cancelOrder(caller, "never-placed")).toMatchObject({ ok: true });
  await expect(checkDatabase(parseDatabaseUrl(urlAt("127.0.0.1")))).rejects.toThrow(/cannot be used \(Access denied/);
});

it("works without TLS as an ordinary password user, also once MySQL has forgotten that user's last sign-in", async () => {
  await asRoot("CREATE USER plain@localhost IDENTIFIED BY 'secret'");
  await asRoot("GRANT ALL ON stockade.* TO plain@localhost");
  const databaseUrl = parseDatabaseUrl(`mysql://plain:secret@127.0.0.1:${port}/stockade`);
  const context = await openTestContext({ databaseUrl });
  onTestFinished(context.close);
  await mysql.stop();
  await mysql.start();
  // Each kind of connection in turn is the first to sign in.
  for (const signIn of [
    () => context.home.$client.query("SELECT 1"),
    () => expect.poll(() => context.engine.health()).toMatchObject({ cause: null }),
    async () => (await takeLock(databaseUrl, 0)).release(),
  ]) {
    await asRoot("FLUSH PRIVILEGES");
    await signIn();
  }
});

it.each([
  "autocommit = 0",
  "init_connect = 'SET autocommit = 0, NAMES latin1'; completion_type = 'CHAIN'",
  "completion_type = 'RELEASE'; sql_select_limit = 1; max_join_size = 1; sql_safe_updates = 1",
])("stores and finds everything on a server with %s", async (settings) => {
  const setGlobal = (list) => asRoot(`SET GLOBAL ${list.replaceAll(";", ", GLOBAL")}`);
  const defaults = settings.replace(/ = [^;]+/g, " = DEFAULT");
  // Not as root, for whom MySQL skips init_connect.
  const { pathname } = new URL(await createThrowawayDatabase(mysql.url));
  await asRoot(`GRANT ALL ON ${pathname.slice(1)}.* TO app@localhost`);
  const databaseUrl = parseDatabaseUrl(Object.assign(new URL(urlAt("127.0.0.1")), { pathname }).href, tls.ca);
  await setGlobal(settings);
  onTestFinished(() => setGlobal(defaults));

  const first = await openTestContext({ databaseUrl });
  const shop = await openTrader(first, { 茶: 5, B: 5 });
  expect(await shop.place("o", { 茶: 2, B: 1 })).toMatchObject({ ok: true });
  for (const name of ["One", "货"]) await createKey(first, shop, { name, access: "write" });
  expect(await shop.problems()).toEqual([]);
  await first.close();

  await setGlobal(defaults);
  const second = await openTestContext({ databaseUrl });
  onTestFinished(second.close);
  expect((await listKeys(second, shop)).keys.map(({ name }) => name)).toEqual(["货", "One"]);
  expect(await second.engine.audit(shop.shop)).toMatchObject({ problems: [], skusChecked: 2 });
});

it("refuses a certificate from an unknown authority, or for another host", async () => {
  await expect(checkDatabase(parseDatabaseUrl(urlAt("localhost", "?ssl=true")))).rejects.toThrow(/certificate/);
  await expect(checkDatabase(parseDatabaseUrl(urlAt("localhost"), tls.ca))).rejects.toThrow(/does not match/);
});

it.each([
  ["innodb_flush_log_at_trx_commit", 2],
  ["sync_binlog", 0],
])("refuses a server with %s=%i", async (name, value) => {
  await asRoot(`SET GLOBAL ${name} = ${value}`);
  await expect(checkDatabase(mysql.url)).rejects.toThrow(`could lose an answered order as it is: set ${name}=1.`);
  await asRoot(`SET GLOBAL ${name} = 1`);
  await checkDatabase(mysql.url);
});

it("refuses a server whose packets are too small", async () => {
  await asRoot("SET GLOBAL max_allowed_packet = 4 * 1024 * 1024");
  await expect(checkDatabase(mysql.url)).rejects.toThrow("set max_allowed_packet=16M.");
});
