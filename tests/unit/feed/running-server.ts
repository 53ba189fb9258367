import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { newSigningKey } from "../../../src/feed-service/publisher/signing-key.ts";
import { createApp } from "../../../src/feed-service/server/app.ts";
import { openDatabase } from "../../../src/feed-service/server/database.ts";
import { createLicenceStore } from "../../../src/feed-service/server/licences.ts";
import { putRelease } from "../../../src/feed-service/server/release.ts";
import { parseSettings } from "../../../src/feed-service/server/settings.ts";
import { signedFeed, temporaryFolder } from "../../support/feed.ts";

/**
 * The real routes over a real database, with a clock that the test moves. Unless `file` names an
 * existing database, a new one is made and a feed is released into it.
 */
export async function runningServer(environment = {}, { file } = {}) {
  const folder = temporaryFolder();
  const database = openDatabase(file ?? join(folder, "feed.sqlite"));
  onTestFinished(() => database.close());
  const clock = { now: Date.now() };
  const logged = [];
  const dependencies = {
    now: () => clock.now,
    log: (...line) => logged.push(JSON.stringify(line)),
  };
  const app = await createApp(database, parseSettings(environment), dependencies);
  const key = await newSigningKey();
  const signed = await signedFeed(key);
  if (!file) await putRelease(database, signed, { key: key.publicKey, now: new Date() });
  return {
    app,
    clock,
    database,
    folder,
    key,
    logged,
    signed,
    licences: createLicenceStore(database),
    async feed(licence, headers) {
      // As over a socket, a request comes in a later turn than the write before it.
      await setImmediate();
      return app.request("/feed", { headers: { authorization: `Bearer ${licence}`, ...headers } });
    },
  };
}
