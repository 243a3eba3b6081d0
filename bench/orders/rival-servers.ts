// The leanest servers that could do the same job. Arguments: `row-lock` and a MySQL URL, or `one-lua` and a Redis URL.
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { Redis } from "ioredis";
import { createPool, format, type ResultSetHeader } from "mysql2/promise";

/** Two small inserts and a guarded UPDATE, then COMMIT: two round trips. No key, no validation, no retries. */
async function rowLock(uri: string, sku: string): Promise<RequestListener> {
  const pool = createPool({ uri, multipleStatements: true, connectionLimit: 32, trace: false });
  await pool.query(
    `CREATE TABLE lean_stock (sku VARBINARY(128) PRIMARY KEY, available INT NOT NULL);
    CREATE TABLE lean_orders (id VARBINARY(128) PRIMARY KEY, status TINYINT NOT NULL);
    CREATE TABLE lean_ledger (seq BIGINT AUTO_INCREMENT PRIMARY KEY, order_id VARBINARY(128), sku VARBINARY(128), units INT);
    INSERT INTO lean_stock VALUES (?, 1000000000)`,
    [sku],
  );
  const order = async (body: string): Promise<boolean> => {
    const { id, lines } = JSON.parse(body);
    const [{ sku, quantity }] = lines;
    const connection = await pool.getConnection();
    const [results] = await connection.query<ResultSetHeader[]>(
      format(
        `START TRANSACTION; INSERT INTO lean_orders VALUES (?, 0); INSERT INTO lean_ledger VALUES (NULL, ?, ?, ?);
        UPDATE lean_stock SET available = available - ? WHERE sku = ? AND available >= ?`,
        [id, id, sku, quantity, quantity, sku, quantity],
      ),
    );
    const sold = results[3]?.affectedRows === 1;
    await connection.query(sold ? "COMMIT" : "ROLLBACK");
    connection.release();
    return sold;
  };
  return (request, response) => {
    let body = "";
    request.on("data", (chunk) => {
      body += chunk;
    });
    request.on("end", async () => response.writeHead((await order(body)) ? 201 : 409).end("{}"));
  };
}

async function oneLua(url: string): Promise<RequestListener> {
  const redis = new Redis(url);
  const script = "return tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) and 1 or 0";
  const sha = String(await redis.script("LOAD", script));
  const app = new Hono().post("/api/v1/orders", async (context) => {
    const [{ sku, quantity }] = (await context.req.json()).lines;
    const inStock = await redis.evalsha(sha, 1, sku, quantity);
    return context.json({ inStock }, inStock ? 201 : 409);
  });
  return getRequestListener(app.fetch);
}

const [kind, url = "", sku = ""] = process.argv.slice(2);
const server = createServer(await (kind === "row-lock" ? rowLock(url, sku) : oneLua(url)));
server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }, () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
