import { createSignInLink, SIGN_IN_LINK_MINUTES } from "../services/auth/sign-in-link";
import { Email } from "../services/auth/users";
import { checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

export const signInLinkCommand = defineCommand("sign-in-link", "print a link with which someone sets a new password")
  .option("--email <email>", "whose account (the installation's owner's)", checkedBy(Email))
  .action(async (options: OutputOptions & { email?: string }) => {
    const created = await withContext((context) => createSignInLink(context, options.email));
    if (!created) {
      throw new Error(
        options.email
          ? `No account has the email ${options.email}.`
          : "There is no owner yet: `stockade start` prints the link that creates one.",
      );
    }
    const terms = `It works once, within ${SIGN_IN_LINK_MINUTES} minutes`;
    print(options, created, `This link sets a new password for ${created.email}. ${terms}:\n${created.link}`);
  });
