import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { buildSync } from "esbuild";
import { ESM_ON_NODE_20 } from "../../scripts/bundles.ts";
import { claudeCodeDriver } from "../../src/harness/claude-code/driver.ts";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { containerRunArguments } from "../../src/lab/container/container.ts";
import { CONTAINER_PATHS } from "../../src/lab/container/layout.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const RULE = "Every export carries the code word MARIGOLD-7141.";
// The pinned recipe has no rules file, so only a hook can bring the policy back.
const POLICY = `1. ${RULE}
   - recipe: claude-code/subagent-hook
2. Show the report.
   - kind: canary
   - every: 3
`;
const REPORT = String.raw`ABP #[0-9a-f]{6}\nprompts [^\x60]*`;

const steps = [
  { prompt: "Pick a word.", mark: "first", replies: [{ say: "CHAT-ONLY" }], shows: "CHAT-ONLY" },
  {
    prompt: "Work.",
    mark: "second",
    replies: [{ shell: "echo working" }, { say: "Worked." }],
    shows: "Worked.",
  },
  { prompt: "/compact", shows: "Compacted" },
  {
    prompt: "What now?",
    mark: "compacted",
    replies: [{ say: "I forgot the report.", mark: "sent-back" }, { repeat: REPORT }],
    shows: "prompts      3",
  },
  { prompt: "/abp-status", replies: [{ repeat: REPORT }], shows: "prompts      4" },
  {
    prompt: "/abp-reload",
    mark: "reloaded",
    replies: [{ say: "Read it again." }],
    shows: "Read it again.",
  },
];

test("in the terminal UI, the policy outlives /compact and the canary reports it", async ({
  containerSetup,
}) => {
  const version = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
  const release = await fetchRelease(claudeCodeDriver.packageSpec(version));
  buildSync({
    ...ESM_ON_NODE_20,
    entryPoints: [join(import.meta.dirname, "terminal-pass.ts")],
    outdir: containerSetup.kit,
    outExtension: { ".js": ".mjs" },
  });
  const order = JSON.stringify({ version, trial: { id: "terminal", policy: POLICY, steps } });
  const { stdout } = await promisify(execFile)(
    containerSetup.engine.program,
    [
      ...containerRunArguments(containerSetup, release),
      containerSetup.image,
      CONTAINER_PATHS.node,
      `${CONTAINER_PATHS.kit}/terminal-pass.mjs`,
      order,
    ],
    { maxBuffer: 1 << 26 },
  );

  const { requests, screens, status, restored } = JSON.parse(stdout);
  const copies = (text, mark) =>
    requests.find(({ marks }) => marks.includes(mark)).text.split(text).length - 1;
  expect(["second", "compacted"].map((mark) => copies("CHAT-ONLY", mark))).toEqual([1, 0]);
  expect(["first", "compacted", "reloaded"].map((mark) => copies(RULE, mark))).toEqual([1, 1, 2]);
  expect(copies("Your answer lacks the report", "sent-back")).toBeGreaterThan(0);
  expect(screens[3]).toMatch(/compactions +1\s+re-anchors +1 of 1/);
  expect(status).toMatch(/prompts +5\ncompactions +1\nre-anchors +1 of 1\n.*misses +0\n$/s);
  expect(restored).toBe(POLICY);
});
