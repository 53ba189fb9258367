import { oneHook } from "../harness/hook-controls.ts";
import { layerConfigs } from "../model/layer-configs.ts";
import type { Config } from "../model/recipe-schema.ts";
import type { Trial } from "../model/trial.ts";
import type { Behaviour } from "./behaviour.ts";

export const ONE_CALL: Trial = {
  id: "one-call",
  policy: "- Be brief.\n",
  steps: [{ prompt: "Look around.", replies: [{ shell: "true" }] }],
};

/**
 * Most events cannot be made to fire headless, and an unknown one may be ignored in silence.
 * So the names come from the program itself, and a run shows that hooks work with all of them set.
 */
export function eventsBehaviour(
  toolEvent: string,
  readEventNames: (releaseFolder: string) => string[],
): Behaviour {
  return {
    id: "events",
    title: "The hook events that it accepts",
    revision: 1,
    async measure(runner) {
      const names = readEventNames(runner.releaseFolder);
      const controlHook = oneHook(toolEvent, "touch fired");
      const config = layerConfigs([controlHook, ...names.map((name) => oneHook(name, "true"))]);
      const { broken, files } = await runner.play(ONE_CALL, config, ["fired"]);
      const fired = files.fired !== null;
      return broken || fired !== names.length > 0 ? undefined : names.toSorted();
    },
  };
}

const SIZES = [1000, 5000, 10_000, 10_001, 20_000, 50_000];

/** A text of exactly `size` characters, unlike those of the other sizes. */
function filler(size: number): string {
  return `size${size}.`.repeat(size).slice(0, size);
}

const LONG_OUTPUTS: Trial = {
  id: "long-outputs",
  policy: "- Be brief.\n",
  files: Object.fromEntries(SIZES.map((size) => [`out/${size}`, filler(size)])),
  steps: [{ prompt: "Say hello.", mark: "first" }],
};

/** `contextHook` builds a hook that gives the model a file's text before its first request. */
export function outputCapBehaviour(contextHook: (file: string) => Config): Behaviour {
  return {
    id: "output-cap",
    title:
      "The most characters of one hook's output that reach the model (none: no cap up to 50,000)",
    revision: 1,
    async measure(runner) {
      const config = layerConfigs(SIZES.map((size) => contextHook(`out/${size}`)));
      const { broken, requests } = await runner.play(LONG_OUTPUTS, config);
      const text = requests.find(({ marks }) => marks.includes("first"))?.text ?? "";
      const intactSizes = SIZES.filter((size) => text.includes(filler(size)));
      if (broken || intactSizes.length === 0) return undefined;
      return intactSizes.length === SIZES.length ? null : Math.max(...intactSizes);
    },
  };
}
