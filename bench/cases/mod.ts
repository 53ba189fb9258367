import { basename } from "node:path";
import type { Change } from "../../src/install/plan.ts";
import { readRecipes } from "../../src/lab/catalogue/recipe-files.ts";
import { openReleaseLab, prepareContainers } from "../../src/lab/release-lab.ts";
import { recipePlan } from "../../src/lab/trial-plans.ts";
import type { Trial } from "../../src/model/trial.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { type Figure, median } from "../compare.ts";
import { FIFTY_RULES } from "../policies.ts";

// What is timed: the whole of the mod's handler, from its call to its verdict, inside a real CLI in
// the lab's container. That takes in every request that it makes of the CLI, and leaves out the
// CLI's own cost of calling any mod.

const RELEASE = "2.1.358";
const ROUNDS = 21;
const AT_MOST_MILLISECONDS = 10;

const LINES = {
  allowed: "git status && npm test 2>&1 | tail -n 20",
  "files and a commit": "cat src/a.ts > out.txt && git commit -am 'Copy it'",
  refused: "git push --force origin topic",
};

const JUDGING = "const refusal = await judge($, event);";
const TIMED = `const started = performance.now();
${JUDGING}
times.push(performance.now() - started);
await $.fs.write("times.json", JSON.stringify(times));`;

function withStopwatch(change: Change): Change {
  if (change.type !== "file" || basename(change.path) !== "register.js") return change;
  const entry = String(change.content);
  if (!entry.includes(JUDGING)) throw new Error(`The mod's entry no longer says: ${JUDGING}`);
  return { ...change, content: `const times = [];\n${entry.replace(JUDGING, () => TIMED)}` };
}

/** The fifty rules, with a path rule in place of each whose kind the mod does not carry. */
const POLICY = FIFTY_RULES.replace(
  /kind: (?:ask-first|forbid-content)\n.*/g,
  (_, at: number) => `kind: protect-path\n  - path: generated-${at}/`,
);

export async function measure(): Promise<Figure[]> {
  const recipe = readRecipes(packageFile()).find(({ id }) => id === "claude-code/mod");
  if (!recipe) throw new Error("There is no mod recipe.");
  const lines = Object.entries(LINES);
  const replies = Array.from({ length: ROUNDS }, () => lines.map(([, shell]) => ({ shell })));
  const trial: Trial = {
    id: "mod",
    policy: POLICY,
    setup: "git switch -qc topic",
    steps: [{ prompt: "Get on with it.", replies: replies.flat() }],
  };

  const lab = await openReleaseLab(prepareContainers(), "claude-code", RELEASE, 1);
  const plan = recipePlan(recipe, "project", trial, lab.planInputs());
  const timed = { ...plan, changes: plan.changes.map(withStopwatch) };
  const run = await lab.play(["bench"], trial, timed, ["times.json"]).finally(() => lab.close());
  const times: number[] = JSON.parse(run.files["times.json"] ?? "[]");
  if (times.length !== ROUNDS * lines.length) {
    throw new Error(`The mod judged ${times.length} calls: ${run.broken ?? "see .lab/"}`);
  }
  return lines.map(([name], line) => {
    const time = median(times.filter((_, index) => index % lines.length === line));
    return {
      name: `50 rules, ${name}`,
      measured: `${time.toFixed(1)} ms in Claude Code ${RELEASE}`,
      target: `at most ${AT_MOST_MILLISECONDS} ms`,
      met: time <= AT_MOST_MILLISECONDS,
    };
  });
}
