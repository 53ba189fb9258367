import { readFileSync, statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Policy } from "../../model/policy.ts";
import { DEMO_PROBES } from "../../reports/cliff/demo.ts";
import { endpointFromFlags } from "../../reports/cliff/endpoint.ts";
import { estimateTokens } from "../../reports/cliff/estimate.ts";
import { createModelClient } from "../../reports/cliff/model-client.ts";
import { modelRounds } from "../../reports/cliff/model-run.ts";
import { type Probe, parseProbes } from "../../reports/cliff/probes.ts";
import { formatCount, NO_USAGE } from "../../reports/cliff/usage.ts";
import { InputError } from "../../system/errors.ts";
import { warn, wrap } from "../../system/output.ts";
import { countDown } from "./count-down.ts";
import type { CliffFlags, Experiment } from "./experiment.ts";

function loadProbes({ probes: file, policy }: CliffFlags, { rules }: Policy): Probe[] {
  if (file === undefined) return policy === undefined ? DEMO_PROBES : [];
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError("No such file. Give --probes a YAML file of probes.", { file });
  }
  return parseProbes(readFileSync(file, "utf8"), file, rules);
}

export function modelExperiment(flags: CliffFlags, policy: Policy): Experiment {
  const { baseUrl, model, api, rounds } = flags;
  if (!baseUrl || !model) {
    throw new InputError("A run with a model needs both --base-url and --model.");
  }
  const endpoint = endpointFromFlags({ baseUrl, model, api }, process.env);
  const experiment = { policy, probes: loadProbes(flags, policy), rounds };
  const estimate = estimateTokens(experiment);
  const key = endpoint.key ? `the key in ${endpoint.key.variable}` : "no key";
  let used = NO_USAGE;
  return {
    mode: "model",
    subject: model,
    probes: experiment.probes,
    estimate,
    announcement: `This will spend roughly ${formatCount(estimate.tokens)} tokens in ${estimate.requests} requests to ${endpoint.baseUrl} (${endpoint.api} format), with ${key}. A model that thinks spends more, up to a ceiling of ${formatCount(estimate.ceiling)} tokens.`,
    usage: () => used,
    run(log, signal) {
      const client = createModelClient({
        endpoint,
        ceiling: estimate.ceiling,
        log,
        signal,
        wait(milliseconds, reason) {
          warn(...wrap(reason));
          return countDown(milliseconds, warn, (step) => setTimeout(step, undefined, { signal }));
        },
        onUsage(total) {
          used = total;
        },
      });
      return modelRounds(experiment, client);
    },
  };
}
