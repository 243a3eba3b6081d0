import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { createSplitDatabases } from "../../../test/databases";
import { startThrowawayMysql } from "../../../test/throwaway-stores";
import { members } from "../../db/schema/accounts";
import { SESSION_COOKIE } from "../../stock/access/membership";
import { checkAccess } from "../access";
import { createOwnShop } from "../shops/membership";
import { removeMember } from "../team/members";
import { signIn } from "./sessions";
import { forgetSession, noteAccess } from "./stand-ins";
import { insertUser } from "./users";

it("lets members read while MySQL is away, but none whose access ended on another server", async () => {
  const mysql = await startThrowawayMysql();
  onTestFinished(mysql.close);
  const context = await openTestContext(await createSplitDatabases(mysql.url));
  onTestFinished(context.close);
  const password = "a long test password";
  const add = (name) => insertUser(context.home, { name, email: `${name}@example.com`, password });
  const [owner, staff] = [await add("owner"), await add("staff")];
  const shopId = `${(await createOwnShop(context, owner, "Shop", "real")).shop.id}`;
  await context.home.insert(members).values({ shopId: Number(shopId), userId: staff.id, role: "staff" });

  const ask = (headers, reading = true) => checkAccess(context, { headers, shopId, role: "viewer", reading });
  async function visit({ email }) {
    const { sessionCookie } = await signIn(context, new Headers(), { email, password });
    const headers = new Headers({ cookie: `${SESSION_COOKIE}=${encodeURIComponent(sessionCookie)}` });
    return { headers, seller: (await ask(headers)).seller };
  }
  const [staying, signedOut, removed] = [await visit(owner), await visit(owner), await visit(staff)];

  // Each is put back at once, as another server would still hold it.
  await forgetSession(context, signedOut.headers);
  noteAccess(signedOut.headers, shopId, signedOut.seller);
  await removeMember(context, staying.seller, { userId: staff.id });
  noteAccess(removed.headers, shopId, removed.seller);
  await mysql.kill();

  expect(await ask(staying.headers)).toEqual({ ok: true, seller: staying.seller });
  await expect(ask(staying.headers, false)).rejects.toThrow();
  await expect(ask(signedOut.headers)).rejects.toThrow();
  await expect(ask(removed.headers)).rejects.toThrow();
});
