// A MySQL with a semi-synchronous replica, as docs/operating.md recommends. Clients follow a link to the primary's socket.
import { rename, rm, symlink } from "node:fs/promises";
import { createDatabase } from "../../lib/runtime/database";
import { mysqlDaemon } from "../../lib/runtime/stores/mysql";
import { freePort } from "../free-port";
import { sayInstalls, startThrowaway, type ThrowawayStore } from "../throwaway-stores";
import { select } from "./books";
import { eventually } from "./eventually";

export interface MysqlPair {
  url: string;
  /** kill -9, of the primary. */
  kill(): Promise<void>;
  /** Once the replica has applied all that it received, it is the primary. */
  promote(): Promise<void>;
  /** The old primary may have transactions that nobody was told of, so it comes back as a fresh copy. */
  replicate(): Promise<void>;
  close(): Promise<void>;
}

type Node = ThrowawayStore & { port: number };

async function startNode(serverId: number): Promise<Node> {
  const port = await freePort();
  const options = [
    ...[`--server-id=${serverId}`, `--port=${port}`, "--bind-address=127.0.0.1", "--relay-log=relay"],
    ...["--gtid-mode=ON", "--enforce-gtid-consistency=ON", "--skip-replica-start", "--performance-schema=ON"],
    "--plugin-load-add=semisync_source.so;semisync_replica.so;mysql_clone.so",
    // It never falls back to committing alone.
    ...["--rpl-semi-sync-replica-enabled=ON", "--rpl-semi-sync-source-timeout=4000000000"],
  ];
  const store = await startThrowaway((parent, sockets) => {
    const daemon = mysqlDaemon(parent, sockets, sayInstalls);
    return {
      ...daemon,
      async prepare() {
        const launch = await daemon.prepare();
        return { ...launch, args: [...launch.args.filter((arg) => arg !== "--skip-networking"), ...options] };
      },
    };
  });
  return Object.assign(store, { port });
}

export async function startMysqlPair(): Promise<MysqlPair> {
  let [primary, replica] = await Promise.all([startNode(1), startNode(2)]);
  const link = `${primary.socket}.primary`;
  const tell = <Row>(node: Node, sql: string): Promise<Row[]> => select<Row>(node.url, sql);
  const pointAtPrimary = (): Promise<void> =>
    symlink(primary.socket, `${link}.new`).then(() => rename(`${link}.new`, link));

  async function replicate(): Promise<void> {
    await replica.kill();
    const maker = "stockade-maker.json";
    await tell(primary, `CLONE LOCAL DATA DIRECTORY = '${replica.folder}.copy'`);
    await rename(`${replica.folder}/${maker}`, `${replica.folder}.copy/${maker}`);
    await rm(replica.folder, { recursive: true });
    await rename(`${replica.folder}.copy`, replica.folder);
    await replica.start();
    const source = `SOURCE_HOST = '127.0.0.1', SOURCE_PORT = ${primary.port}, SOURCE_USER = 'root', SOURCE_AUTO_POSITION = 1`;
    await tell(replica, `CHANGE REPLICATION SOURCE TO ${source}, GET_SOURCE_PUBLIC_KEY = 1`);
    await tell(replica, "START REPLICA");
    const isFollowed = async (): Promise<boolean> =>
      (await tell<{ Value: string }>(primary, "SHOW STATUS LIKE 'Rpl_semi_sync_source_clients'"))[0]?.Value === "1";
    if (!(await eventually(isFollowed))) throw new Error("The replica did not connect.");
    await tell(primary, "SET GLOBAL rpl_semi_sync_source_enabled = ON");
    // What was committed without the replica must reach it before the next failover.
    const [done] = await tell<{ gtids: string }>(primary, "SELECT @@gtid_executed AS gtids");
    await tell(replica, `SELECT WAIT_FOR_EXECUTED_GTID_SET('${done?.gtids}')`);
  }

  await createDatabase(primary.url);
  await Promise.all([pointAtPrimary(), replicate()]);
  return {
    url: primary.url.replace(encodeURIComponent(primary.socket), encodeURIComponent(link)),
    kill: () => primary.kill(),
    async promote() {
      await tell(replica, "STOP REPLICA IO_THREAD");
      const received = "SELECT received_transaction_set FROM performance_schema.replication_connection_status";
      await tell(replica, `SELECT WAIT_FOR_EXECUTED_GTID_SET((${received}))`);
      for (const statement of ["STOP REPLICA", "RESET REPLICA ALL"]) await tell(replica, statement);
      [primary, replica] = [replica, primary];
      await pointAtPrimary();
    },
    replicate,
    close: () => Promise.all([primary.close(), replica.close()]).then(() => {}),
  };
}
