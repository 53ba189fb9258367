import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, type Figure, makeScratch, median, runOnce } from "../compare.ts";
import { largePolicy } from "../policies.ts";

const [FEW, MANY] = [500, 5000];
const AT_MOST = 12;
const ROUNDS = 3;

const STEPS = [
  { name: "install", args: ["install", "--yes"] },
  { name: "install again", args: ["install", "--yes"] },
  { name: "doctor", args: ["doctor"] },
];

/** The milliseconds that each step takes in a new project with this many rules. */
function timeSteps(count: number): number[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, "ABP.md"), largePolicy(count));
  const env = { ...scratch.env, ABP_MANAGED_ROOT: scratch.project };
  return STEPS.map(({ args }) =>
    runOnce(
      { ...scratch, env },
      { command: [process.execPath, CLI, ...args, "--claude", "2.1.358"] },
    ),
  );
}

export function measure(): Figure[] {
  const rounds = Array.from({ length: ROUNDS }, () => [FEW, MANY].map(timeSteps));
  return STEPS.map(({ name }, step) => {
    const [few = 0, many = 0] = [0, 1].map((size) =>
      median(rounds.map((round) => round[size]?.[step] ?? 0)),
    );
    return {
      name: `${name}, ${MANY} rules against ${FEW}`,
      measured: `${(many / few).toFixed(2)}x (${many.toFixed(0)} / ${few.toFixed(0)} ms)`,
      target: `at most ${AT_MOST}x`,
      met: many / few <= AT_MOST,
    };
  });
}
