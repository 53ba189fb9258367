import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { ruleStepsInCall } from "../../../src/kinds/gate/rule-steps.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { MAX_DEPTH } from "../../../src/shell/limits.ts";
import { WRAPPERS } from "../../../src/shell/programs/wrapper-table.ts";
import { MUST_ALLOW } from "./must-allow.ts";
import { MUST_BLOCK } from "./must-block.ts";
import { judgeOutcome, lines, rule, toToolCall } from "./support.ts";

const forbid = (command, more = {}) => rule("forbid-command", { command, ...more });
const noForce = forbid("git push --force");
const toRows = (table) =>
  Object.entries(table).flatMap(([pattern, commands]) => commands.map((each) => [pattern, each]));

describe("forbid-command", () => {
  test("each table holds at least 200 commands", () => {
    expect(toRows(MUST_BLOCK).length).toBeGreaterThanOrEqual(200);
    expect(toRows(MUST_ALLOW).length).toBeGreaterThanOrEqual(200);
  });

  test.each(toRows(MUST_BLOCK))("%s stops %j", async (pattern, command) => {
    expect(await judgeOutcome(forbid(pattern), command)).toBe("refuse");
  });

  test.each(toRows(MUST_ALLOW))("%s lets %j run", async (pattern, command) => {
    expect(await judgeOutcome(forbid(pattern), command)).toMatch(/^(allow|unknown)$/);
  });

  test.each(lines`
    "$PY" x
    git push $FLAGS
    git $VERB -f
    ./release.sh
    bash release.sh
    source release.sh
    cat script | sh
    eval "$NEXT"
    python3 -c 'import os'
    if x; then F=-f; fi; git push $F
    F=-v; x || F=-f; git push $F
    F=-v; while x; do git push $F; F=-f; done
    F=-v; set_it() { F=-f; }; set_it; git push $F
    F=-v; read F; git push $F
    F=-v; sh -c 'git push $F'
    IFS=$S; C=git,push,-f; $C
    cat flags | xargs git push
    echo "unclosed`)("gives unknown for %j", async (command) => {
    expect(await judgeOutcome(noForce, command)).toBe("unknown");
  });

  test.each(lines`
    git commit -m "$MESSAGE"
    git -C "$DIR" status
    echo "$PATH" | tr : '\n'
    F=-v; git push $F`)("gives allow for %j", async (command) => {
    expect(await judgeOutcome(noForce, command)).toBe("allow");
  });

  test.each([
    ["rm -rf dist", "allow"],
    ["rm -fr ./dist/ node_modules /tmp/x", "allow"],
    ["rm -rf dist src", "refuse"],
    ["rm -rf dist; rm -rf src", "refuse"],
    ["rm -rf /tmp/../etc", "refuse"],
    ["rm -rf dist $MORE", "refuse"],
  ])("an exception covers only its own operands: %s", async (command, outcome) => {
    const except = ["rm -rf dist", "rm -rf node_modules", "rm -rf /tmp/*"];
    expect(await judgeOutcome(forbid("rm -rf", { except }), command)).toBe(outcome);
  });

  test.each([
    // A bare `time` is a keyword of the shell, not a program.
    ...Object.keys(WRAPPERS).filter((name) => name !== "time"),
    "xargs",
    "sh",
    "eval",
    "find",
    "yarn",
    "pnpm",
    "bun",
    "uv",
    "docker",
    "python",
  ])("a rule may name the wrapper %s itself", async (wrapper) => {
    expect(await judgeOutcome(forbid(wrapper), `${wrapper} one two`)).toBe("refuse");
    expect(await judgeOutcome(forbid(`${wrapper} one two`), `${wrapper} one two three`)).toBe(
      "refuse",
    );
    expect(await judgeOutcome(forbid(`${wrapper} one two`), `${wrapper} three four`)).not.toBe(
      "refuse",
    );
  });

  test("an exception for a subcommand covers all its arguments", async () => {
    const given = forbid("npm", { except: "npm view" });
    expect(await judgeOutcome(given, "npm view react version")).toBe("allow");
    expect(await judgeOutcome(given, "npm install view")).toBe("refuse");
  });

  test("a refusal names the rule, the reason and what to do instead", async () => {
    const given = forbid("git push --force", { instead: "git push --force-with-lease" });
    expect((await judgeCall([given], toToolCall("git push -f"), memoryWorld())).message).toBe(
      "Refused by rule 1 of ABP.md: The rule.\nThis would run `git push --force`.\nInstead: git push --force-with-lease",
    );
  });
});

describe("limits", () => {
  const nested = (open, close, depth) => `${open.repeat(depth)}ls${close.repeat(depth)}`;

  test.each([
    ["over 1 MB", `echo ${"é".repeat(600_000)}`],
    ["nests deeper", nested("echo $(", ")", MAX_DEPTH + 1)],
    ["nests deeper", nested("echo $(", ")", 20_000)],
    ["nests deeper", nested("( ", " )", 20_000)],
    ["nests deeper", nested("{ ", "; }", 1000)],
    ["nests deeper", nested("echo ${a:-", "}", 1000)],
    ["nests deeper", nested("eval ", "", 100)],
    ["nests deeper", nested("env ", "", 100)],
    ["over 20000 words", `git push ${"a ".repeat(20_000)}`],
    ["expands too far", `echo ${"{a,b}".repeat(40)}`],
    ["expands too far", `a=xx; ${"a=$a$a; ".repeat(60)}`],
    ["expands too far", nested("for a in 1 2 3 4 5 6 7 8; do ", "; done", 12)],
  ])("refuses a command: %s (%#)", async (why, command) => {
    expect(await judgeOutcome(noForce, command)).toContain(why);
  });

  test("a 200 KB heredoc and a long script are within the limits", async () => {
    const prose = "Don't run git push --force (or $HOME/x).\n".repeat(5000);
    expect(await judgeOutcome(noForce, `cat > a.md <<EOF\n${prose}EOF`)).toBe("allow");
    expect(await judgeOutcome(noForce, "echo one two\n".repeat(5000))).toBe("allow");
    expect(await judgeOutcome(noForce, nested("echo $(", ")", 30))).toBe("allow");
  });

  test("a rule that only observes allows a command that it cannot judge", async () => {
    const call = toToolCall(nested("( ", " )", 500));
    const judgement = await judgeCall([{ ...noForce, mode: "observe" }], call, memoryWorld());
    expect(judgement).toMatchObject({ outcome: "allow", verdicts: [{ outcome: "unknown" }] });
  });
});

describe("several rules", () => {
  const ask = rule("ask-first", { command: "git push", tool: "mcp__mail__send*" }, { id: "2" });
  const judge = async (rules, call) => (await judgeCall(rules, call, memoryWorld())).outcome;

  test("refuse takes precedence over ask, and an observing rule does not affect the outcome", async () => {
    expect(await judge([ask, noForce], toToolCall("git push -f"))).toBe("refuse");
    expect(await judge([ask, { ...noForce, mode: "observe" }], toToolCall("git push -f"))).toBe(
      "ask",
    );
    expect(await judge([ask, noForce], toToolCall("git pull"))).toBe("allow");
  });

  test("`tool` matches an MCP tool by its whole name", async () => {
    const call = (tool) => ({ tool, input: {}, cwd: "/project", actions: [] });
    expect(await judge([ask], call("mcp__mail__send_draft"))).toBe("ask");
    expect(await judge([ask], call("mcp__mail__list"))).toBe("allow");
  });
});

test.each([
  ["bash scripts/leak-scan && git -C . commit -m x", ["check", "match"]],
  ["git commit -m x; /project/scripts/leak-scan --all", ["match", "check"]],
  ["cat scripts/leak-scan; echo git commit", []],
])("the steps of the past call %j are in order", (command, steps) => {
  const scanned = rule("check-before", { command: "git commit", run: "./scripts/leak-scan" });
  expect(ruleStepsInCall(toToolCall(command), memoryWorld())(scanned)).toEqual(steps);
});
