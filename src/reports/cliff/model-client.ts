import type { Endpoint } from "./endpoint.ts";
import { CHARACTERS_PER_TOKEN } from "./estimate.ts";
import type { Fault } from "./fault.ts";
import { faultError, truncationError } from "./fault-error.ts";
import type { ModelClient, ModelRequest } from "./model-run.ts";
import { wasTruncated } from "./prompt-truncation.ts";
import { adaptSettings, FIRST_SETTINGS, raiseOutputLimit } from "./request-settings.ts";
import type { RunLog } from "./result.ts";
import { retryDelay } from "./retry-delay.ts";
import { type Reply, sendRequest } from "./send-request.ts";
import { addUsage, formatCount, NO_USAGE, totalTokens, type Usage } from "./usage.ts";

/** For rate limits, server errors and broken connections. */
const RETRIES = 4;
/** For empty and cut-off replies. */
const TRIES = 3;
const LONGEST_WAIT_MINUTES = 60;

export interface ClientOptions {
  endpoint: Endpoint;
  /** The most tokens that the run may use. */
  ceiling: number;
  log: RunLog;
  signal: AbortSignal;
  wait(milliseconds: number, reason: string): Promise<void>;
  /** Receives the run's total after each request. */
  onUsage(total: Usage): void;
}

/** Some endpoints report a refusal or a reached limit as an error, and others as a reply. */
function equivalentReply({ kind, message }: Fault): Reply | undefined {
  if (kind === "refusal") return { text: message, finishReason: "content-filter" };
  if (kind !== "output-limit") return undefined;
  return { text: "", finishReason: "length", rawFinishReason: "length" };
}

/** Creates a client for one run. What it learns of the endpoint holds for all later questions. */
export function createModelClient(options: ClientOptions): ModelClient {
  const { endpoint, ceiling, log, signal, wait, onUsage } = options;
  let settings = FIRST_SETTINGS;
  let used = NO_USAGE;

  function checkCeiling(label: string, sent: string): void {
    const next = sent.length / CHARACTERS_PER_TOKEN + settings.outputLimit;
    if (totalTokens(used) + next <= ceiling) return;
    throw new Error(
      `${label}: this request could take the run past its ceiling of ${formatCount(ceiling)} tokens. Try a model that thinks less.`,
    );
  }

  async function waitToRetry(label: string, fault: Fault, retries: number): Promise<void> {
    if (retries === RETRIES) {
      throw new Error(
        `${label}: Failed after ${RETRIES + 1} attempts. Last error: ${fault.message}`,
      );
    }
    const delay = retryDelay(fault, retries);
    const minutes = Math.ceil(delay / 60_000);
    if (minutes > LONGEST_WAIT_MINUTES) {
      throw new Error(
        `${label}: ${endpoint.baseUrl} asks for a wait of ${formatCount(minutes)} minutes (${fault.message}). Run cliff again after that.`,
      );
    }
    await wait(delay, `${label}: ${fault.message}`);
  }

  async function fetchReply(request: ModelRequest): Promise<Reply> {
    const { label, system, prompt } = request;
    const sent = `${system}\n${prompt}`;
    let retries = 0;
    while (true) {
      checkCeiling(label, sent);
      const attempt = await sendRequest(request, endpoint, settings, signal);
      const { usage } = attempt;
      used = addUsage(used, usage);
      onUsage(used);
      if ("reply" in attempt) {
        const { text, finishReason } = attempt.reply;
        const tokens = totalTokens(usage) || undefined;
        log({ event: "reply", ...request, text, finishReason, tokens, usage });
        if (!wasTruncated(sent, usage.inputTokens)) return attempt.reply;
        throw truncationError(label, sent, usage.inputTokens);
      }
      const { fault } = attempt;
      log({ event: "http-error", label, status: fault.status, message: fault.message });
      const reply = equivalentReply(fault);
      if (reply) return reply;
      const adapted = adaptSettings(settings, fault);
      if (adapted) settings = adapted;
      else if (fault.kind === "temporary") await waitToRetry(label, fault, retries++);
      else throw faultError(label, sent, fault, endpoint);
    }
  }

  return async (request) => {
    let problem = "";
    for (let tries = 0; tries < TRIES; tries++) {
      const { text, finishReason, rawFinishReason } = await fetchReply(request);
      if (finishReason === "content-filter") {
        return { unusable: `the model refused${text && ` (${text})`}`, refused: true };
      }
      // Some local servers report a normal end with no finish reason, or with a non-standard one.
      const ended = finishReason === "stop" || /^(eos\w*)?$/.test(rawFinishReason ?? "");
      if (ended && text) return { text };
      problem = ended ? "empty" : `cut off (${rawFinishReason})`;
      if (finishReason === "length") settings = raiseOutputLimit(settings);
    }
    return { unusable: `the reply was ${problem} after ${TRIES} tries` };
  };
}
