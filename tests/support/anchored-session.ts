import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { partsNeeded } from "../../src/kinds/keep-in-view/parts.ts";
import { loadPolicy } from "../../src/policy/load.ts";
import { ownCaller } from "../../src/runtime/caller.ts";
import { runJob } from "../../src/runtime/jobs.ts";
import { lines } from "./transcript-lines.ts";

/** The anchoring handlers on a scratch project, with a transcript kept as the CLI would keep it. */
export function anchoredSession(content, target = {}) {
  const folder = mkdtempSync(join(tmpdir(), "abp-test-"));
  const state = join(folder, "state");
  vi.stubEnv("XDG_STATE_HOME", state);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  const policyFile = join(folder, "ABP.md");
  const transcript = join(folder, "session.jsonl");
  writeFileSync(policyFile, content);
  const { policy } = loadPolicy(policyFile);
  const base = {
    platform: "claude-code",
    caller: ownCaller(),
    compiled: { policy },
    target: {
      version: "2.1.300",
      options: {},
      outputCap: 10_000,
      parts: partsNeeded(policy.text, 10_000),
      ...target,
    },
    rules: policy.rules.filter((rule) => rule.kind === "canary"),
    keepsInView: true,
    part: 1,
    installFolder: join(folder, ".abp"),
    policyFile,
    projectRoot: folder,
  };
  const record = (...added) => appendFileSync(transcript, added.join(""));
  const run = async (job, input = {}, context = {}) =>
    runJob(job, {
      ...base,
      ...context,
      input: { session: "s", cwd: folder, transcript, ...input },
    });

  return {
    folder,
    state,
    policy,
    policyFile,
    transcript,
    record,
    run,
    /** Runs every part's hook, and records their texts last to first. */
    async start(source) {
      if (source === "compact") record(lines.compaction());
      const replies = [];
      for (let part = 1; part <= base.target.parts; part++) {
        replies.push(await run("session", { source }, { part }));
      }
      record(lines.hook(replies.flatMap((reply) => reply.context ?? []).reverse()));
      return replies;
    },
    async prompt(text = "Go on.", context = {}) {
      const reply = await run("prompt", { prompt: text }, context);
      record(lines.prompt(text), lines.hook(reply.context ?? [], "UserPromptSubmit"));
      return reply;
    },
    async stop(answer) {
      const reply = await run("stop", { answer });
      record(lines.answer(answer), reply.refuse ? lines.sentBack(reply.refuse) : "");
      return reply;
    },
  };
}
