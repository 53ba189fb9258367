import { layerConfigs } from "../../../catalogue/layer.ts";
import type { Trial } from "../../../kinds/trial.ts";
import type { Behaviour } from "../../behaviour.ts";
import { oneHook } from "../../hook-controls.ts";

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

export const outputCap: Behaviour = {
  id: "output-cap",
  title:
    "The most characters of one hook's output that reach the model (none: no cap up to 50,000)",
  revision: 1,
  async measure(bench) {
    const config = layerConfigs(SIZES.map((size) => oneHook("SessionStart", `cat out/${size}`)));
    const { broken, requests } = await bench.play(LONG_OUTPUTS, config);
    const text = requests.find(({ marks }) => marks.includes("first"))?.text ?? "";
    const whole = SIZES.filter((size) => text.includes(filler(size)));
    if (broken || whole.length === 0) return undefined;
    return whole.length === SIZES.length ? null : Math.max(...whole);
  },
};
