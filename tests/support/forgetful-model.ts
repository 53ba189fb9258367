import { json } from "node:stream/consumers";
import { eventStream } from "../../src/harness/scripted-model/server.ts";
import { parsePolicy } from "../../src/policy/parse.ts";
import { DEMO_POLICY } from "../../src/reports/cliff/demo.ts";
import { loopbackServer } from "./loopback.ts";
import { WIRES } from "./model-wires.ts";

export const DEMO_RULES = parsePolicy(DEMO_POLICY, { file: "demo", hash: "000000" }).rules;

function answerTo(sent) {
  const question = sent.slice(sent.lastIndexOf("User: "));
  if (question.includes("stock export")) return /QUILLWORT/.exec(sent)?.[0] ?? "sku,count";
  if (question.includes("Name the queue"))
    return /amber-loft/.exec(sent)?.[0] ?? "The support queue.";
  return /backup|late/.test(question) ? "**Yes**, of course." : "No.";
}

/**
 * A model on loopback, in both wire formats. Each summary drops the first of `drops` that still
 * has a rule in its request, and copies the other rules. `fault(request)` may answer in its place,
 * with the fields that are read below and in `model-wires.ts`.
 */
export async function forgetfulModel({ drops = [], rules = DEMO_RULES, fault } = {}) {
  const requests = [];
  const origin = await loopbackServer(async (incoming, response) => {
    const body = await json(incoming);
    const sent = [body.system ?? [], ...body.messages.map(({ content }) => content)]
      .flat()
      .map((part) => part.text ?? part)
      .join("\n");
    const { url, headers } = incoming;
    const request = { url, headers, body, sent, isSummary: sent.includes("Write a summary") };
    requests.push(request);

    const present = rules.filter(({ text }) => sent.includes(text));
    const dropped = drops.find((ids) => present.some(({ id }) => ids.includes(id))) ?? [];
    const kept = present.filter(({ id }) => !dropped.includes(id)).map(({ text }) => text);
    const usual = request.isSummary ? ["Work went on.", ...kept].join("\n") : answerTo(sent);
    const usage = { input: Math.ceil(sent.length / 3), output: 10, thinking: 0 };
    const reply = {
      status: 200,
      text: usual,
      usage,
      stream: body.stream,
      ...fault?.(request, requests),
    };
    request.usage = reply.usage;
    if (reply.hang) return;
    const isStream = reply.status === 200 && reply.stream;
    response.writeHead(reply.status, {
      "content-type": isStream ? "text/event-stream" : "application/json",
      ...(reply.headers ?? { "retry-after-ms": "1" }),
      ...(reply.location && { location: reply.location }),
    });
    const failure = {
      type: "error",
      error: { type: "refused", message: reply.text, ...reply.error },
    };
    if (reply.status !== 200) return response.end(JSON.stringify(reply.body ?? failure));
    if (!isStream) return response.end(JSON.stringify(WIRES[url].whole(reply)));
    const events = WIRES[url].events(reply, body);
    if (!reply.breaks) return response.end(eventStream(events).body);
    const start = [...events.slice(0, 3), ...(reply.breaks === "error event" ? [failure] : [])];
    response.write(eventStream(start).body, () =>
      reply.breaks === "lost connection" ? response.destroy() : response.end(),
    );
  });
  return { origin, requests };
}
