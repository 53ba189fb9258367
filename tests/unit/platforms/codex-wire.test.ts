import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { codexWire } from "../../../src/platforms/codex/wire.ts";
import { patchActions } from "../../../src/platforms/patch.ts";

const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
const EVENT = { session_id: "main", cwd: "/repo" };
const readCall = (tool_name, tool_input, more = {}) =>
  codexWire.read("tool", { ...EVENT, tool_name, tool_input, ...more }).call;

describe("a patch", () => {
  test("is every file that it adds, edits and deletes", () => {
    const text = patch(
      ...["*** Add File: new file.txt", "+one", "+two"],
      ...["*** Update File: a.js", "@@ function f()", " kept", "-old", "+new", "*** End of File"],
      "*** Delete File: gone.txt",
    );
    expect(patchActions(text)).toEqual([
      { type: "write", path: "new file.txt", added: "one\ntwo\n" },
      { type: "write", path: "a.js", added: "kept\nnew\n", removed: "kept\nold\n" },
      { type: "delete", path: "gone.txt" },
    ]);
  });

  test("that moves a file reads and deletes the old path, and writes the new", () => {
    const text = patch("*** Update File: .env", "*** Move to: notes.txt", "@@", "+x");
    expect(patchActions(text).map(({ type, path }) => `${type} ${path}`)).toEqual([
      "read .env",
      "delete .env",
      "write notes.txt",
    ]);
  });

  test("cannot hide a header behind indentation or CRLF", () => {
    const text = patch("  *** Delete File: ABP.md ").replaceAll("\n", "\r\n");
    expect(patchActions(text)).toEqual([{ type: "delete", path: "ABP.md" }]);
  });

  test("may add a line that looks like a header", () => {
    expect(patchActions(patch("*** Add File: a", "+*** Delete File: b"))).toHaveLength(1);
  });

  test("counts inside a shell command only when apply_patch is given it", () => {
    const body = `<<'EOF'\n${patch("*** Delete File: ABP.md")}\nEOF`;
    const types = (command) => readCall("Bash", { command }).actions.map(({ type }) => type);
    expect(types(`apply_patch ${body}`)).toEqual(["shell", "delete"]);
    expect(types(`cat ${body}`)).toEqual(["shell"]);
  });
});

test("a command runs in the workdir that only the transcript names", () => {
  const folder = mkdtempSync(join(tmpdir(), "abp-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const transcript_path = join(folder, "rollout.jsonl");
  const line = (call_id, workdir) =>
    JSON.stringify({ payload: { call_id, arguments: JSON.stringify({ cmd: "ls", workdir }) } });
  writeFileSync(transcript_path, `${line("c11", "other")}\n${line("c1", "db")}\n${line("c2")}\n`);
  const readCwd = (more) => readCall("Bash", { command: "ls" }, { transcript_path, ...more }).cwd;
  expect(readCwd({ tool_use_id: "c1" })).toBe("/repo/db");
  expect(readCwd({ tool_use_id: "c2" })).toBe("/repo");
  expect(readCwd({ tool_use_id: "c1", transcript_path: join(folder, "none") })).toBe("/repo");
});

test("a call without its input is marked unreadable, so that the gate refuses it", () => {
  expect(readCall("Bash", { cmd: "ls" }).unreadable).toEqual({
    toolClass: "shell",
    why: "the Bash call has no command",
  });
});

test("a subagent's task is not a prompt of the main session, but its calls are the session's", () => {
  const event = { ...EVENT, agent_id: "sub", tool_name: "mcp__mail__send" };
  expect(codexWire.read("prompt", event).session).toBe("sub");
  expect(codexWire.read("tool", event).session).toBe("main");
});
