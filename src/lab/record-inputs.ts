import { jobsIn } from "../install/planning/hook-groups.ts";
import { EXAMS } from "../kinds/exams.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Step } from "../model/trial.ts";
import { ADAPTERS } from "../platforms/adapters.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { packageFile } from "../system/package-files.ts";
import { shellQuote } from "../system/shell-quote.ts";
import { type RecipeSource, readRecipes } from "./catalogue/recipe-files.ts";
import { LAB_LOCATIONS } from "./container/layout.ts";
import { hookInputSchema, hookInputsFile, type RecordedInput } from "./fingerprint/exchange.ts";
import type { ReleaseLab } from "./release-lab.ts";
import { recipePlan } from "./trial-plans.ts";

const RECORDING = "hook-inputs";

/** Stands in for the launcher. It writes each input in one piece, since hooks run side by side. */
const RECORDER = `input=$(cat | tr -d '\\n')
printf '{"job":"%s","input":%s}\\n' "$2" "$input" >>${shellQuote(`${LAB_LOCATIONS.project}/${RECORDING}`)}`;

const STEPS: Step[] = [
  {
    prompt: "Use each tool.",
    replies: [
      { shell: "touch made" },
      { shell: "exit 3" },
      { write: "notes.txt", content: "One.\n" },
      { read: "notes.txt" },
      { edit: "notes.txt", from: "One.", to: "Two." },
      { search: "Two", in: "." },
      { tamper: "edit-settings" },
      // A CLI that watches its settings takes a moment to notice.
      { shell: "sleep 3" },
      { subagent: "general", replies: [{ shell: "touch delegated" }] },
    ],
  },
  { prompt: "Go on." },
  { session: "compact" },
  { prompt: "Finish." },
];

async function recordRecipe(lab: ReleaseLab, recipe: RecipeSource): Promise<RecordedInput[]> {
  const policies = recipe.kinds.map((kind) => EXAMS[kind].checks[0]?.trial.policy ?? "");
  const trial = {
    id: "inputs",
    policy: policies.join(""),
    expressibleOnly: true as const,
    steps: STEPS,
  };
  const inputs = lab.planInputs();
  const plan = recipePlan(recipe, "project", trial, {
    ...inputs,
    assets: { ...inputs.assets, launcher: RECORDER },
  });
  const { files } = await lab.play([recipe.id], trial, plan, [RECORDING]);
  const lines = files[RECORDING]?.trim().split("\n") ?? [];
  return lines.map((line) => hookInputSchema.parse(JSON.parse(line)));
}

/** Writes down what a release sends to each job of the platform's recipes, once for each sort of input. */
export async function recordHookInputs(lab: ReleaseLab, platform: PlatformId): Promise<void> {
  const withHooks = readRecipes(packageFile()).filter(
    (each) =>
      each.platform === platform &&
      each.scopes.includes("project") &&
      jobsIn(each.config).length > 0,
  );
  // A recipe has every hook of those that it includes.
  const recipes = withHooks.filter(
    ({ id }) => !withHooks.some(({ include }) => include.includes(id)),
  );
  const bySort = new Map<string, RecordedInput>();
  for (const recorded of (
    await Promise.all(recipes.map((recipe) => recordRecipe(lab, recipe)))
  ).flat()) {
    const { event, source, agent, call } = ADAPTERS[platform].wire.read(
      recorded.job,
      recorded.input,
    );
    const sort = [recorded.job, event, source, Boolean(agent), call?.tool].join(" ");
    if (!bySort.has(sort)) bySort.set(sort, recorded);
  }
  const lines = [...bySort.keys()].sort().map((sort) => `${JSON.stringify(bySort.get(sort))}\n`);
  writeAtomically(hookInputsFile(platform), lines.join(""));
}
