import { Command } from "commander";
import { setAccountDisabled } from "../services/auth/disable-account";
import { Email } from "../services/auth/users";
import { checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { describePaused } from "./paused-webhooks";
import { withContext } from "./with-context";

function defineSwitch(name: "disable" | "enable", description: string, outcome: string): Command {
  return defineCommand(name, description)
    .requiredOption("--email <email>", "whose account", checkedBy(Email))
    .action(async (options: OutputOptions & { email: string }) => {
      const { email } = options;
      const disabled = name === "disable";
      const paused = await withContext((context) => setAccountDisabled(context, email, disabled));
      if (!paused) throw new Error(`No account has the email ${email}.`);
      print(options, { email, disabled, ...paused }, `${email} ${outcome}${describePaused(paused)}`);
    });
}

export const accountCommand = new Command("account")
  .description("disable or enable a person's account")
  .addCommand(
    defineSwitch(
      "disable",
      "sign someone out everywhere, keep them from signing in, and pause their webhooks",
      "is signed out and cannot sign in. API keys belong to shops and still work: revoke those that this person knows.",
    ),
  )
  .addCommand(defineSwitch("enable", "let a disabled account sign in again", "can sign in."));
