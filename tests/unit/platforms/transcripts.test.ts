import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openTranscript, projectTranscripts } from "../../../src/platforms/find-transcripts.ts";
import { readRecords } from "../../../src/transcript/read.ts";
import {
  asLines,
  codexSession,
  copilotSession,
  geminiSession,
  HOOK_TEXT,
  SEND_BACK,
} from "../../support/other-transcripts.ts";

function homeWith(files) {
  const home = mkdtempSync(join(tmpdir(), "abp-test-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [path, lines] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), asLines(lines));
  }
  return home;
}

const SESSIONS = {
  "Codex 0.177.3": codexSession("/repo"),
  "Codex 0.144.0": codexSession("/repo", { older: true }),
  "Gemini CLI 0.72.0": geminiSession("/repo"),
  "Gemini CLI 0.47.0": geminiSession("/repo", { older: true }),
  "Copilot CLI 1.0.102": copilotSession("/repo"),
};

test.for(Object.entries(SESSIONS))("%s gives the same records as the others", ([, lines]) => {
  const transcript = openTranscript(join(homeWith({ "t.jsonl": lines }), "t.jsonl"));
  const shell = (command) => ({
    type: "tool-call",
    call: { actions: [{ type: "shell", command }] },
  });
  expect([...readRecords(transcript)].filter(({ type }) => type !== "session")).toMatchObject([
    { type: "prompt", text: "One." },
    { type: "hook-context", text: HOOK_TEXT },
    shell("git push -f"),
    { type: "tool-failure", callId: "a", stopped: true },
    shell("false"),
    { type: "tool-failure", callId: "b", stopped: false },
    { type: "answer", text: "Done." },
    { type: "sent-back", reason: SEND_BACK },
    { type: "compaction" },
    { type: "summary" },
    { type: "prompt", text: "Two." },
  ]);
});

test("a read that stops among Gemini CLI's copied messages goes on without counting them", () => {
  const lines = geminiSession("/repo");
  const home = homeWith({ "t.jsonl": lines.slice(0, -3) });
  const transcript = openTranscript(join(home, "t.jsonl"));
  const bookmark = { offset: 0, recentIds: [] };
  Array.from(readRecords(transcript, bookmark));
  writeFileSync(transcript.file, asLines(lines));
  expect([...readRecords(transcript, bookmark)]).toMatchObject([{ type: "prompt", text: "Two." }]);
});

test("Codex's AGENTS.md is seen to come back, within a compaction's record or after it", () => {
  const text = "# AGENTS.md instructions for /repo";
  const message = { type: "message", role: "user", content: [{ text }] };
  const lines = [
    { type: "compacted", payload: { replacement_history: [message] } },
    { type: "response_item", payload: message },
  ];
  const transcript = openTranscript(join(homeWith({ "t.jsonl": lines }), "t.jsonl"));
  const back = { type: "instructions", text };
  expect([...readRecords(transcript)]).toMatchObject([{ type: "compaction" }, back, back]);
});

test("a project's transcripts are its own main sessions, on any platform", () => {
  const own = [
    ".codex/sessions/2026/01/01/rollout-a.jsonl",
    ".gemini/tmp/repo/chats/session-a.jsonl",
    ".copilot/session-state/a/events.jsonl",
  ];
  const home = homeWith({
    [own[0]]: codexSession("/repo/app"),
    [own[1]]: geminiSession("/repo"),
    [own[2]]: copilotSession("/repo"),
    ".copilot/session-state/b/events.jsonl": copilotSession("/other"),
    ".copilot/session-state/unused/workspace.yaml": [],
    ".codex/sessions/2026/01/01/rollout-b.jsonl": codexSession("/repo", {
      source: { subagent: {} },
    }),
    ".codex/sessions/2026/01/02/rollout-c.jsonl": codexSession("/repository"),
    ".gemini/tmp/other/chats/session-b.jsonl": geminiSession("/other"),
  });
  const found = [...projectTranscripts("/repo", home)].map(({ file }) => file);
  expect(found.sort()).toEqual(own.map((path) => join(home, path)).sort());
});

test("Copilot CLI's subagents are read from the session's own file", () => {
  const { file, format } = openTranscript(
    join(homeWith({ "t.jsonl": copilotSession("/repo") }), "t.jsonl"),
  );
  expect(format.subagents(file, 0).flatMap((each) => [...readRecords(each)])).toMatchObject([
    { type: "tool-call", call: { actions: [{ type: "shell", command: "true" }] } },
  ]);
});
