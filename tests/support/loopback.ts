import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** An HTTP server on loopback, closed when the test ends. Gives its origin. */
export async function loopbackServer(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
