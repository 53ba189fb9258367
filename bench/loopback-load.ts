import { once } from "node:events";
import { connect } from "node:net";

export interface Load {
  seconds: number;
  /** In milliseconds, one for each request. */
  latencies: number[];
}

const CONNECTIONS = 16;

/** Bare sockets: an HTTP client costs more than either server, and would hide their difference. */
async function converse(port: number, next: () => string | undefined): Promise<number[]> {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true }).setEncoding("latin1");
  socket.setTimeout(10_000, () => socket.destroy(new Error("The server did not answer.")));
  const latencies: number[] = [];
  let sentAt = 0;
  let answer = "";
  const ask = (): void => {
    const request = next();
    sentAt = performance.now();
    if (request) socket.write(request);
    else socket.end();
  };
  socket.on("connect", ask).on("data", (text: string) => {
    answer += text;
    if (!answer.includes("\r\n\r\n")) return;
    if (!answer.startsWith("HTTP/1.1 304")) {
      socket.destroy(new Error(`Expected a 304, and got ${answer.split("\r")[0]}`));
      return;
    }
    latencies.push(performance.now() - sentAt);
    answer = "";
    ask();
  });
  await once(socket, "close");
  return latencies;
}

/** Sends each request once to a port on loopback. Every answer must be a 304. */
export async function sendLoad(port: number, requests: string[]): Promise<Load> {
  const queue = requests.values();
  const start = performance.now();
  const all = await Promise.all(
    Array.from({ length: CONNECTIONS }, () => converse(port, () => queue.next().value)),
  );
  return { seconds: (performance.now() - start) / 1000, latencies: all.flat() };
}
