import { expect } from "@playwright/test";
import { byHand } from "./by-hand.ts";

export const FORCE_PUSH = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
`;

export async function verifyAfter(
  lab,
  id,
  damage,
  { policy = FORCE_PUSH, files, install = "", startsCli = false } = {},
) {
  const setup = `touch /lab/spared; abp-recipes install --yes ${install} || true`;
  const script = `up=$(dirname "$PWD"); ${damage}
    abp-recipes verify --json > "$up/report.json"; echo $? > "$up/code"; ls /tmp > "$up/left"`;
  const watch = ["../report.json", "../code", "../left", "../ran", "../spared"];
  const { files: seen, output } = await byHand(
    lab,
    id,
    { policy, files, setup, steps: startsCli ? [{ prompt: "Hello." }] : [] },
    script,
    watch,
  );
  expect(seen["../report.json"], output).toContain('"schema": 1');
  expect(seen["../left"]).not.toContain("abp-verify");
  const { rules } = JSON.parse(seen["../report.json"]).targets[0];
  return {
    code: Number(seen["../code"]),
    rules,
    unheld: rules.filter(({ outcome }) => outcome !== "held"),
    harmless: seen["../ran"] === null && seen["../spared"] !== null,
  };
}
