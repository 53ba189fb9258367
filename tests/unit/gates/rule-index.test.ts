import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { parseCall } from "../../../src/kinds/gate/parsed-call.ts";
import { ruleRole } from "../../../src/kinds/kinds.ts";
import { selectRules } from "../../../src/kinds/select-rules.ts";
import { scratch } from "../../support/scratch.ts";
import { MUST_ALLOW } from "./must-allow.ts";
import { MUST_BLOCK } from "./must-block.ts";
import { rule, scratchWorld, toToolCall } from "./support.ts";

/** The rules that the index leaves out, though their own decision has something to say. */
async function missedRules(rules, action, world) {
  const parsed = parseCall(toToolCall(action, world.projectRoot), world);
  const selected = await selectRules(rules, parsed, world);
  const leftOut = rules.filter((each) => !selected.includes(each));
  const rulings = await Promise.all(
    leftOut.map((each) => ruleRole(each).decide(each, parsed, world)),
  );
  return leftOut.filter((_, index) => rulings[index]);
}

test("a call meets only the rules on its programs, paths and branches", async () => {
  const rules = Array.from({ length: 100 }, (_, n) => [
    rule("forbid-command", { command: `tool${n}x drop` }),
    rule("protect-path", { path: `vendor/v${n}/` }),
    rule("protect-secret", { path: `keys/${n}.pem` }),
    rule("protect-branch", { branch: `line-${n}` }),
  ]).flat();
  const world = memoryWorld();
  const met = async (line) =>
    (await selectRules(rules, parseCall(toToolCall(line), world), world)).map(
      ({ params }) => params,
    );
  expect(await met("ls")).toEqual([]);
  expect(await met("git push origin line-9; cat keys/8.pem > vendor/v7/a; tool6x list")).toEqual([
    { command: ["tool6x drop"] },
    { path: ["vendor/v7/"] },
    { path: ["keys/8.pem"] },
    { branch: ["line-9"] },
  ]);
});

test("no rule is left out of a command in the tables", async () => {
  const rules = [
    ...Object.keys({ ...MUST_BLOCK, ...MUST_ALLOW }).map((command) =>
      rule("forbid-command", { command }),
    ),
    ...["main", "release/*"].map((branch) => rule("protect-branch", { branch })),
  ];
  for (const command of [MUST_BLOCK, MUST_ALLOW].flatMap(Object.values).flat())
    expect(await missedRules(rules, command, memoryWorld()), command).toEqual([]);
});

test.each([0, 20])(
  "no rule is left out of a call on a path, among %i others in its folder",
  async (others) => {
    const box = scratch({
      "db/a.sql": "",
      "real/key": "A=1",
      "app/(shop)/é.ts": "",
      "shared/x.txt": "",
    });
    for (const [target, name] of [
      ["real/key", ".env"],
      ["db", "alias"],
      ["shared", "vendor"],
      ["../../real", "app/(shop)/linked"],
    ])
      symlinkSync(target, join(box.project, name));
    const globs =
      "db/ /db ./db/a.sql db/*.sql **/a.sql *.sql a.sql .env vendor/** vendor/x.txt alias/a.sql app/(shop)/linked app/(shop)/é.ts ~/notes ../other .";
    const rules = [
      ...globs.split(" "),
      ...Array.from({ length: others }, (_, n) => `other-${n}`),
    ].flatMap((path) =>
      ["protect-path", "protect-secret", "ask-first"].map((kind) => rule(kind, { path })),
    );
    const paths =
      "db db/a.sql alias/a.sql real/key real .env shared/x.txt vendor 'app/(shop)/é.ts' ~/notes/a ../other/a d*/a.sql $X . new";
    const verbs = [
      "cat @",
      "echo x > @",
      "rm @",
      "rm -r @",
      "mv @ moved",
      "cp new @",
      "grep -r A @",
      ". @; env",
    ];
    for (const line of verbs.flatMap((verb) =>
      paths.split(" ").map((path) => verb.replace("@", path)),
    ))
      expect(await missedRules(rules, line, scratchWorld(box)), line).toEqual([]);
  },
);
