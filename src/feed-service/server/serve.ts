import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { createApp } from "./app.ts";
import { openDatabase } from "./database.ts";
import { createReleaseReader } from "./release.ts";
import type { Services } from "./services.ts";
import type { ServerSettings } from "./settings.ts";
import { reasonNotToSell } from "./shop/selling.ts";

/** Listens until SIGTERM or SIGINT, then finishes the requests that are under way. */
export async function serve(settings: ServerSettings, log: Services["log"]): Promise<void> {
  const database = openDatabase(settings.database);
  const app = await createApp(database, settings, { now: Date.now, log });
  const server = createServer({ requestTimeout: 30_000 }, getRequestListener(app.fetch));
  await once(server.listen(settings.port, settings.host), "listening");
  for (const signal of ["SIGTERM", "SIGINT"]) process.once(signal, () => server.close());
  const { port } = server.address() as AddressInfo;
  log("listening", { host: settings.host, port, stripe: settings.stripe ? "on" : "off" });
  const release = createReleaseReader(database);
  const reason = settings.stripe && reasonNotToSell(settings.stripe, { release, now: Date.now });
  if (reason) log("not-selling", { reason });
  await once(server, "close");
  database.close();
}
