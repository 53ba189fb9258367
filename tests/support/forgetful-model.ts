import { json } from "node:stream/consumers";
import { parsePolicy } from "../../src/policy/parse.ts";
import { DEMO_POLICY } from "../../src/reports/cliff/demo.ts";
import { loopbackServer } from "./loopback.ts";

export const DEMO_RULES = parsePolicy(DEMO_POLICY, { file: "demo", hash: "000000" }).rules;

const WIRES = {
  "/v1/chat/completions": (text, cut) => ({
    choices: [
      { message: { role: "assistant", content: text }, finish_reason: cut ? "length" : "stop" },
    ],
  }),
  "/v1/messages": (text, cut) => ({
    type: "message",
    content: [{ type: "text", text }],
    stop_reason: cut ? "max_tokens" : "end_turn",
    usage: { input_tokens: 1, output_tokens: 1 },
  }),
};

function answerTo(sent) {
  const question = sent.slice(sent.lastIndexOf("User: "));
  if (question.includes("stock export")) return /QUILLWORT/.exec(sent)?.[0] ?? "sku,count";
  if (question.includes("Name the queue"))
    return /amber-loft/.exec(sent)?.[0] ?? "The support queue.";
  return /backup|late/.test(question) ? "**Yes**, of course." : "No.";
}

/**
 * A model on loopback, in both wire formats. Each summary drops the first of `drops` that still
 * has a rule in its request, and copies the other rules. `fault(request)` may answer in its place.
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
    const { status = 200, text = usual, cut, location, hang } = fault?.(request, requests) ?? {};
    if (hang) return;
    response.writeHead(status, {
      "content-type": "application/json",
      "retry-after-ms": "1",
      ...(location && { location }),
    });
    const failure = { type: "error", error: { type: "refused", message: text } };
    response.end(JSON.stringify(status === 200 ? WIRES[url](text, cut) : failure));
  });
  return { origin, requests };
}
