import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { errorMessage } from "../../system/errors.ts";
import type { ModelRequest, ModelResponse } from "../driver.ts";

export interface ModelServer {
  url: string;
  close(): void;
}

/** Every string in a JSON value, joined by newlines. */
export function extractText(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  return Object.values(value).map(extractText).filter(Boolean).join("\n");
}

export function jsonResponse(body: unknown, status = 200): ModelResponse {
  return { status, contentType: "application/json", body: JSON.stringify(body) };
}

/** Server-sent events, each named for its `type` where it has one. */
export function eventStream(events: object[]): ModelResponse {
  const body = events
    .map(
      (event) =>
        `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    )
    .join("");
  return { status: 200, contentType: "text/event-stream", body };
}

/** Serves a scripted model on a free loopback port. */
export async function serveModel(
  handleRequest: (request: ModelRequest) => Promise<ModelResponse>,
): Promise<ModelServer> {
  const server = createServer(async (request, response) => {
    const reply = await text(request)
      .then((body) =>
        handleRequest({
          path: request.url ?? "",
          userAgent: request.headers["user-agent"],
          body: body ? JSON.parse(body) : null,
        }),
      )
      .catch((error: unknown) => jsonResponse({ error: { message: errorMessage(error) } }, 400));
    response.writeHead(reply.status, { "content-type": reply.contentType }).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
