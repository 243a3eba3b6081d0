// What the server answers to the thread that renders pages.

import type { Context } from "../services/context";
import { checkInstallation } from "../services/shards/check-installation";
import { ACCOUNT_READS, ACCOUNT_WRITES, READS, WRITES } from "../services/use-cases";
import { NOT_FOUND, named, Visitor } from "./guard";
import type { PageCalls, Sent } from "./shared-calls";

export function createPageCalls(context: Context): PageCalls {
  const visitorOf = (sent: Sent): Visitor => new Visitor(context, new Headers(sent));
  return {
    async readPage(sent, shopId, role, reads) {
      const visitor = visitorOf(sent);
      const access = await visitor.enterShop(shopId, role, true);
      if (!access.ok) return access;
      const answers = reads.map(({ name, input }) => visitor.callInShop(READS[name], access.seller, input));
      return { ok: true, answers: await Promise.all(answers) };
    },
    async write(sent, shopId, name, input) {
      const [visitor, useCase] = [visitorOf(sent), named(WRITES, name)];
      if (!useCase) return NOT_FOUND;
      const access = await visitor.enterShop(shopId, useCase.role, false);
      return access.ok ? visitor.callInShop(useCase, access.seller, input) : access;
    },
    readAccount: (sent, name, input) => visitorOf(sent).callOutsideShops(ACCOUNT_READS[name], input),
    async writeToAccount(sent, name, input) {
      const useCase = named(ACCOUNT_WRITES, name);
      return useCase ? visitorOf(sent).callOutsideShops(useCase, input) : NOT_FOUND;
    },
    isMysqlAway: async () => (await checkInstallation(context)).databases.some(({ mysqlMs }) => mysqlMs === null),
  };
}
