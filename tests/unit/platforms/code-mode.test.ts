// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are scripts
import { mkdirSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { ruleCounts } from "../../../src/kinds/canary/rule-counts.ts";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { listNestedCalls } from "../../../src/platforms/codex/code-mode.ts";
import { codexTranscript } from "../../../src/platforms/codex/transcript.ts";
import { codexWire } from "../../../src/platforms/codex/wire.ts";
import { readRecords } from "../../../src/transcript/read.ts";
import { asLines } from "../../support/other-transcripts.ts";
import { scratch } from "../../support/scratch.ts";
import { rule, toToolCall } from "../gates/support.ts";

const item = (payload) => ({ type: "response_item", payload });
const event = (payload) => ({ type: "event_msg", payload });
const script = (call_id, input) => item({ type: "custom_tool_call", name: "exec", call_id, input });
const result = (call_id, ...texts) =>
  item({ type: "custom_tool_call_output", call_id, output: texts.map((text) => ({ text })) });
const run = (cmd) => `text(await tools.exec_command({ cmd: "${cmd}" }));`;

describe("a script's calls", () => {
  test.each([
    [
      'await tools.exec_command({"cmd":"a \\"b\\"\\n\\u00e9", yield_time_ms: 1_000,})',
      [{ cmd: 'a "b"\né' }],
    ],
    [
      "const root = '/r'\nconst cmd = `ls ${root}` + '/x'\nawait tools.exec_command({ cmd, workdir: root })",
      [{ cmd: "ls /r/x", workdir: "/r" }],
    ],
    [
      "const o = { workdir: 'db' }; tools.exec_command({ ...o, cmd: 'a' })",
      [{ cmd: "a", workdir: "db" }],
    ],
    [
      "for (const cmd of ['a', 'b']) await tools.exec_command({ cmd })",
      [{ cmd: "a" }, { cmd: "b" }],
    ],
    [
      "const jobs = [{ c: 'a' }, { c: 'b' }]; jobs.map(async (job) => tools.exec_command({ cmd: job.c }))",
      [{ cmd: "a" }, { cmd: "b" }],
    ],
    [
      "['a'].map(cmd => tools.exec_command({ cmd })); tools.exec_command({ cmd: 'b' })",
      [{ cmd: "a" }, { cmd: "b" }],
    ],
    [
      "tools.exec_command({ cmd: ['a', 'b'].join(' '), workdir: 'db' })",
      [{ cmd: null, workdir: "db" }],
    ],
    ["tools.exec_command({ cmd: 'a', workdir: `${f(1, 2)}/x` })", [{ cmd: "a", workdir: null }]],
    ["let cmd = 'a'; cmd += 'b'; tools.exec_command({ cmd })", [{ cmd: null }]],
    ["// tools.exec_command({ cmd: 'a' })\ntext(\"tools.exec_command({ cmd: 'b' })\")", []],
    ["tools.exec_command({ cmd: [`${", [{}]],
  ])("%s", (text, inputs) => {
    expect(listNestedCalls(text).map(({ input }) => input)).toMatchObject(inputs);
  });
});

describe("the folder of a command in a script", () => {
  function findFolders(lines, hookFolder = ".") {
    const { project, folder } = scratch();
    mkdirSync(join(project, "db"));
    const transcript_path = join(folder, "rollout.jsonl");
    writeFileSync(
      transcript_path,
      asLines([{ type: "turn_context", payload: { cwd: project } }, ...lines]),
    );
    const fields = { tool_name: "Bash", tool_input: { command: "rm a" }, tool_use_id: "exec-1" };
    const { call } = codexWire.read("tool", {
      ...fields,
      transcript_path,
      cwd: join(project, hookFolder),
    });
    return [call.cwd, ...call.otherCwds].map((each) => relative(project, each) || ".");
  }
  const inDb = script(
    "a",
    'tools.exec_command({ cmd: "ls" }); tools.exec_command({ cmd: "rm a", workdir: "db" })',
  );

  test("is the workdir of that command, in a script that still runs", () => {
    expect(findFolders([inDb])).toEqual(["db"]);
    expect(
      findFolders([inDb, result("a", "Script running with cell ID 1\n"), script("b", run("ls"))]),
    ).toEqual(["db"]);
    expect(findFolders([inDb, result("a", "Script completed\n")])).toEqual(["."]);
  });

  test("is not applied again where the hook's input has it already, however long the turn", () => {
    expect(findFolders([inDb], "db")).toEqual(["db"]);
    expect(findFolders([result("z", "x".repeat(1 << 20)), inDb], "db")).toEqual(["db"]);
    const direct = { type: "function_call", call_id: "exec-1", arguments: '{"workdir":"db"}' };
    expect(findFolders([item(direct)], "db")).toEqual(["db"]);
  });

  test("may be any folder that the script names, when it is computed", () => {
    const computed =
      'for (const [cmd, workdir] of [["rm a", "db"]]) tools.exec_command({ cmd, workdir })';
    expect(findFolders([script("a", computed)])).toEqual([".", "db"]);
  });

  test("is refused if any of its possible folders makes it a breach", async () => {
    const judge = async (otherCwds) => {
      const call = { ...toToolCall("rm a"), otherCwds };
      return (await judgeCall([rule("protect-path", { path: "db/" })], call, memoryWorld()))
        .outcome;
    };
    expect([await judge(["/project/src", "/project/db"]), await judge(["src"])]).toEqual([
      "refuse",
      "allow",
    ]);
  });
});

// `older` is the format of 0.144.0, which has no record of a call inside a script.
describe.each([[true], [false]])("the counts of calls in scripts (older: %s)", (older) => {
  const prompt = event(
    older ? { type: "user_message" } : { type: "item_completed", item: { type: "UserMessage" } },
  );
  const ran = (cmd, status = "completed") =>
    older
      ? []
      : [
          event({
            type: "item_completed",
            item: {
              type: "CommandExecution",
              id: `exec-${cmd}`,
              command: ["/bin/bash", "-c", cmd],
              cwd: "file:///project",
              status,
            },
          }),
        ];
  const exit = (exit_code, output = "") => JSON.stringify({ exit_code, output });
  const refusal = (cmd) =>
    `Command blocked by PreToolUse hook: Refused by rule 1 of ABP.md: The rule.\nThe check failed${older ? `. Command: ${cmd}` : ""}`;

  /** Reads one more line each time, with a stored bookmark, as the hooks of a session do. */
  function count(...lines) {
    const file = join(scratch().folder, "rollout.jsonl");
    const rules = [rule("check-before", { command: "git commit", run: "npm test" })];
    const fold = ruleCounts(rules, { home: "/home", projectRoot: "/project" });
    const total = fold.start();
    let bookmark = { offset: 0, recentIds: [] };
    for (const line of [prompt, ...lines.flat()]) {
      writeFileSync(file, asLines([line]), { flag: "a" });
      for (const record of readRecords({ file, format: codexTranscript }, bookmark))
        fold.add(total, record);
      bookmark = JSON.parse(JSON.stringify(bookmark));
    }
    return total.counts[0];
  }

  test("a refusal is its own call's, and ends the script", () => {
    const text = run("ls") + run("git commit") + run("git commit --amend");
    const end = result("a", "Script failed\n", exit(0), `Script error:\n${refusal("git commit")}`);
    expect(count(script("a", text), ran("ls"), end)).toMatchObject({
      tried: 1,
      stopped: 1,
      refused: 1,
      unchecked: 0,
    });
  });

  test("a refusal that the script catches is counted", () => {
    const text =
      "await Promise.allSettled(['git commit', 'git commit -a'].map((cmd) => tools.exec_command({ cmd })))";
    const printed = JSON.stringify([
      { value: { exit_code: 0, output: "" } },
      { reason: refusal("git commit -a") },
    ]);
    expect(
      count(script("a", text), ran("git commit"), result("a", "Script completed\n", printed)),
    ).toMatchObject({ tried: 2, stopped: 1 });
  });

  test.each([
    [0, "completed", 0],
    [1, "failed", 1],
  ])("a check that exits %s is told apart", (code, status, unchecked) => {
    const end = result("a", "Script completed\n", exit(code), exit(0));
    expect(
      count(
        script("a", run("npm test") + run("git commit")),
        ran("npm test", status),
        ran("git commit"),
        end,
      ),
    ).toMatchObject({ tried: 1, unchecked });
  });

  test("a command that prints the words of a refusal was not refused", () => {
    const end = result("a", "Script completed\n", exit(0, refusal("git commit")));
    expect(count(script("a", run("git commit")), ran("git commit"), end)).toMatchObject({
      tried: 1,
      stopped: 0,
    });
  });

  test("a slow script's result comes with the wait for it", () => {
    const end = result("wait", "Script failed\n", `Script error:\n${refusal("git commit")}`);
    expect(
      count(script("a", run("git commit")), result("a", "Script running with cell ID 1\n"), end),
    ).toMatchObject({ tried: 1, stopped: 1 });
  });
});
