import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import { codeOf, times } from "../../../test/trader";
import { authSettings } from "../../db/schema/accounts";
import { insertUser } from "../auth/users";
import { createOwnShop } from "../shops/membership";
import { isLive } from "./gate";
import { decideLiveness, setLive, viewLiveness } from "./liveness";

it("leaves it to the installation's owner, or to someone who owns every shop", async () => {
  const context = await openTestContext();
  onTestFinished(context.close);
  const [first, ann, bo] = await times(3, (index) =>
    insertUser(context.home, { name: "A", email: `${index}@example.com`, password: "a long test password" }),
  );
  await context.home.insert(authSettings).values({ singleton: 1, secret: "", ownerId: first.id });
  const decide = async (seller, isLive) => codeOf(await decideLiveness(context, seller, { isLive }));
  await setLive(context, { isLive: false });

  const tea = await createOwnShop(context, ann, "Tea", "real");
  const demo = await createOwnShop(context, bo, "Demo", "demo");
  expect([await decide(demo, true), await isLive(context)]).toEqual(["forbidden", false]);
  expect([await decide(tea, true), await isLive(context)]).toEqual(["ok", true]);

  const own = await createOwnShop(context, bo, "Bo's own", "real");
  expect([await decide(own, false), await decide(tea, false)]).toEqual(["forbidden", "forbidden"]);
  expect(await viewLiveness(context, tea)).toMatchObject({ isLive: true, mayDecide: false });
  expect([await decide({ ...tea, user: first, role: "viewer" }, false), await isLive(context)]).toEqual(["ok", false]);
});
