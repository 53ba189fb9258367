import { randomInt } from "node:crypto";
import { createTransport } from "nodemailer";
import { isSafeForSecrets } from "../../../feed/safe-address.ts";
import { describeError, type Services } from "../services.ts";
import type { StripeSettings } from "../settings.ts";
import { LINK_MINUTES } from "./links.ts";

interface Mail {
  subject: string;
  text: string;
}

/** Sends in the background. A failure goes to the log only. */
export type SendMail = (address: string, mail: Mail) => void;

const MAX_DELAY_MS = 500;

/** Undefined if mail is not set up. */
export function createMailer(
  { smtpUrl, contact }: StripeSettings,
  { log }: Services,
): SendMail | undefined {
  if (!smtpUrl || !contact) return undefined;
  const onLoopback = isSafeForSecrets(new URL(`http://${new URL(smtpUrl).hostname}`));
  const transport = createTransport({ url: smtpUrl, requireTLS: !onLoopback });
  const from = { name: "abp-recipes feed", address: contact };
  return (address, mail) => {
    const send = (): Promise<void> =>
      transport.sendMail({ from, to: { name: "", address }, ...mail }).then(
        () => log("mail-sent"),
        (error: Error) => log("mail-failed", describeError(error)),
      );
    // Only customers get mail, so the work of sending must not show in any response's timing.
    setTimeout(send, randomInt(MAX_DELAY_MS));
  };
}

export function linkMail(link: string): Mail {
  return {
    subject: "Your link for the abp-recipes feed",
    text: `Open this link to get a new licence key, or to manage or cancel your subscription:

${link}

It works once, for ${LINK_MINUTES} minutes. If you did not ask for it, ignore this mail: nothing has changed.
`,
  };
}

export function duplicateMail(origin: string): Mail {
  return {
    subject: "You subscribed to the abp-recipes feed twice",
    text: `There were two subscriptions under this address. We are cancelling the spare one, and refunding what was paid for it. A bank debit is refunded once it has cleared.

The other subscription goes on. To get a key for it, or to manage it, ask for a link here:

${origin}/recover

If the refund has not reached you in two weeks, reply to this mail.
`,
  };
}
