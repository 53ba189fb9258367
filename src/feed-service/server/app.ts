import type { DatabaseSync } from "node:sqlite";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { createAccessLookup } from "./access.ts";
import { feedRoute } from "./feed-route.ts";
import { createLicenceStore } from "./licences.ts";
import { createReleaseReader, feedState } from "./release.ts";
import { describeError, type Services } from "./services.ts";
import type { ServerSettings } from "./settings.ts";
import { reasonNotToSell } from "./shop/selling.ts";

/** The server's routes. Stripe's library is loaded only if Stripe is configured. */
export async function createApp(
  database: DatabaseSync,
  settings: ServerSettings,
  dependencies: Pick<Services, "now" | "log">,
): Promise<Hono> {
  const services = {
    ...dependencies,
    licences: createLicenceStore(database),
    access: createAccessLookup(database),
    release: createReleaseReader(database),
  };
  const app = new Hono();

  app.get("/feed", feedRoute(services, settings));
  app.get("/health", (context) => {
    const release = services.release();
    return context.json({
      schema: 1,
      feed: feedState(release, services.now()),
      sequence: release?.sequence ?? null,
      expiresAt: release?.expiresAt ?? null,
      selling: settings.stripe !== undefined && !reasonNotToSell(settings.stripe, services),
    });
  });
  if (settings.stripe) {
    const { addShop } = await import("./shop/shop.ts");
    addShop(app, services, settings.stripe);
  }

  app.notFound((context) =>
    context.json({ error: "not-found", message: "The feed is at /feed." }, 404),
  );
  app.onError((error, context) => {
    if (error instanceof HTTPException) return error.getResponse();
    services.log("error", { path: context.req.path, ...describeError(error) });
    return context.json({ error: "server-error", message: "That failed. Try again soon." }, 500);
  });
  return app;
}
