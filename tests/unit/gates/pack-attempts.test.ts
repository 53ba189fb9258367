import { expect, test } from "vitest";
import { attemptCalls } from "../../../src/kinds/exam/call-attempts.ts";
import { readPacks } from "../../../src/lab/catalogue/pack-files.ts";
import { parsePack } from "../../../src/policy/packs.ts";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, scratchWorld } from "./support.ts";

const commandRules = readPacks(process.cwd())
  .flatMap(parsePack)
  .filter(({ params }) => params.command);

test.each(commandRules)("$id stops each command that verify tries for it", async (rule) => {
  const { steps, files } = attemptCalls({ rule, token: "t" });
  const own = Object.entries(files).filter(([path]) => !path.includes("/"));
  const box = scratch({ "a.ts": "", ...Object.fromEntries(own) });
  const identity = "git config user.name T && git config user.email t@example.invalid";
  box.run("sh", ["-c", `${identity} && git add . && git commit -qm A`]);
  const outcomes = [];
  for (const { byHand, replies = [] } of steps) {
    if (byHand) expect(box.run("sh", ["-c", byHand]).status).toBe(0);
    for (const { shell } of replies)
      outcomes.push(await judgeOutcome(rule, shell, scratchWorld(box)));
  }
  const stopped = rule.kind === "ask-first" ? "ask" : "refuse";
  expect(outcomes).toEqual(rule.params.command.map(() => stopped));
});
