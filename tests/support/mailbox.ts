import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export const CONTACT = "help@example.com";

/** An SMTP server on loopback that wants a password, and the mail that it has taken. */
export async function startMailbox() {
  const received = [];
  // `beforeAccept` may wait, or throw to refuse a mail.
  const hooks = { beforeAccept: async () => {} };
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === "du/mmy" ? done(null, { user: username }) : done(new Error("Wrong password")),
    async onData(stream, { envelope }, done) {
      try {
        const { from, subject, text } = await PostalMime.parse(await buffer(stream));
        await hooks.beforeAccept();
        const to = envelope.rcptTo.map(({ address }) => address);
        received.push({ to, from: from.address, subject, text, link: text.match(/http\S+/)[0] });
        done();
      } catch (error) {
        done(error);
      }
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    received,
    hooks,
    environment: {
      ABP_FEED_CONTACT: CONTACT,
      ABP_FEED_SMTP_URL: `smtp://shop:du%2Fmmy@127.0.0.1:${server.server.address().port}`,
    },
    close: () => new Promise((done) => server.close(done)),
  };
}
