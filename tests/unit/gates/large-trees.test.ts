import { describe, expect, onTestFinished, test, vi } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { judgeOutcome, rule, testOutcomesIn, toToolCall } from "./support.ts";

const DEEP = "packs/p299/z/y";
const small = memoryWorld({
  ".git/HEAD": "ref: refs/heads/topic\n",
  ".gitignore": "build/\n",
  [`${DEEP}/.env`]: "KEY=hunter2\n",
  [`${DEEP}/schema/01.sql`]: "",
  "build/readme": "",
});
const entries = (count, prefix, isFolder) =>
  Array.from({ length: count }, (_, index) => ({ name: `${prefix}${index}`, isFolder }));

/** 300 folders of 100 files in each of `packs` and `build`, with the protected files below them all. */
function largeWorld() {
  const listed = [];
  async function list(folder) {
    listed.push(folder);
    if (/^\/project\/(packs|build)$/.test(folder)) return entries(300, "p", true);
    return [
      ...(/\/p\d+$/.test(folder) ? entries(100, "file", false) : []),
      ...(await small.list(folder)),
    ];
  }
  return { ...small, list, listed };
}

const secret = rule("protect-secret", { path: ".env" });
const schema = rule("protect-path", { path: "schema/" });

describe("protect-secret", () =>
  testOutcomesIn(largeWorld(), secret, {
    refuse: [
      { type: "search", path: ".", pattern: "KEY" },
      "grep -rn KEY .",
      "find . -type f | xargs grep KEY",
      "find . -name .env -exec cat {} +",
    ],
    allow: ["grep -rn TODO .", "grep -rn KEY build", "find . -type f | xargs grep TODO"],
  }));

describe("protect-path", () =>
  testOutcomesIn(largeWorld(), schema, {
    refuse: ["rm -r packs", "find . -name '*.sql' -delete", "find packs -type f -delete"],
    allow: ["rm -r build", "find . -name 'file*' -delete", "find build -exec rm -r {} +"],
  }));

test("the rules of a call share one walk", async () => {
  const world = largeWorld();
  await judgeCall(
    [schema, rule("protect-path", { path: "*.lock" })],
    toToolCall("rm -r build"),
    world,
  );
  expect(world.listed.filter((folder) => folder === "/project/build/p299")).toHaveLength(1);
});

test.each([
  [schema, "rm -r /tmp/build"],
  [rule("protect-path", { path: "packs/**/schema" }), "rm -r build"],
  [secret, "rg --hidden TODO"],
])("a folder that cannot matter is not walked (%#)", async (tested, command) => {
  const world = largeWorld();
  expect(await judgeOutcome(tested, command, world)).toBe("allow");
  expect(world.listed.filter((folder) => /^\/tmp|build\/p299/.test(folder))).toEqual([]);
});

test("a walk that runs out of time gives unknown, and no refusal", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const world = largeWorld();
  const list = (folder) => {
    vi.setSystemTime(Date.now() + 100);
    return world.list(folder);
  };
  expect(await judgeOutcome(schema, "rm -r packs", { ...world, list })).toBe("unknown");
});
