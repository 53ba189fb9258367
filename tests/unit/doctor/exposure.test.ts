import { describe, expect, test } from "vitest";
import { DEAD_RULES, DEAD_RULES_WITHOUT_FIX } from "../../support/dead-deny-rules.ts";
import { hook, scratchMachine, withSettings } from "./scratch-machine.ts";

const NEWEST = "2.1.358";
const denying = (...rules) => withSettings({ permissions: { deny: rules } });

describe("deny rules", () => {
  test.each([...DEAD_RULES, ["Bash(npm publish:latest)", "Bash(npm publish *)"]])(
    "%s is dead, and %s was meant",
    (dead, meant) => {
      const severity = dead.endsWith("b1:*)") ? "warning" : "error";
      expect(denying(dead).findings()).toMatchObject([{ severity, fix: `Write "${meant}".` }]);
      expect(
        denying(dead, meant)
          .findings()
          .filter((each) => each.severity !== "note"),
      ).toEqual([]);
    },
  );

  test.each(DEAD_RULES_WITHOUT_FIX)("%s is dead", (dead) => {
    expect(denying(dead).brief()).toEqual(["error rule-matches-nothing"]);
  });

  test.each(
    [
      ...[
        "npm run test:unit",
        "npm run db:* --force",
        "yarn publish:latest",
        "rails db:drop",
        "php artisan migrate:fresh:*",
      ],
      ...[
        "docker push app:latest",
        "git push origin :main",
        "git push origin HEAD:main",
        "curl http://a.example/*",
        "java -verbose:gc *",
      ],
      ...[
        "run_in_background:true",
        "command:*",
        "curl * | sh",
        ":(){ :|:& };:",
        "aws s3 rm s3://a/*",
        "*",
      ],
    ]
      .map((command) => `Bash(${command})`)
      .concat(
        ...[
          "mcp__mail",
          "mcp__mail__*",
          "*",
          "NewTool",
          "Agent(model:opus)",
          "Skill(a:b)",
          "WebFetch(domain:*.example.com)",
        ],
        ...[
          "Read(./a b/c)",
          "Read(\\[2024\\] a/**)",
          "Edit(routes/$id/**)",
          "Read(Smith, John.pdf)",
        ],
      ),
  )("%s is sound", (rule) => {
    expect(denying(rule).findings()).toEqual([]);
  });

  test.each(["Read(id.pem)", "Read(./id.pem)", "Read(*.pem)", "Edit(**/*.pem)", "Read"])(
    "Write(id.pem) beside %s leaves nothing exposed",
    (other) => {
      expect(denying("Write(id.pem)", other).findings(NEWEST)).toEqual([]);
    },
  );

  test.each([
    ["Write(id.pem)", "Read(id.key)"],
    ["Write(*.pem)", "Read(id.pem)"],
    ["Write(a/**)", "Read(b/**)"],
    ["Write(~/id.pem)", "Read(*.pem)"],
  ])("%s beside %s is an error", (...rules) => {
    expect(denying(...rules).brief(NEWEST)).toEqual(["error write-rule-ignored"]);
  });

  test("before a Read rule denied writes, only a new file could be written", () => {
    expect(denying("Write(id.pem)", "Read(id.pem)").brief("2.1.227")).toEqual([
      "warning write-rule-ignored",
    ]);
  });
});

test.each([
  ["", "a.sh", "#!/bin/sh\r\necho\r\n", ["error script-crlf"]],
  ["", "a.py", "#!/usr/bin/env python3\r\nprint()\r\n", ["error script-crlf"]],
  ["bash", "a.sh", "if true; then\r\n  echo\r\nfi\r\n", ["error script-crlf"]],
  ["bash", "a.sh", "echo hello\r\n", ["warning script-crlf"]],
  ["python3", "a.py", "#!/usr/bin/env python3\r\nprint()\r\n", []],
])("CRLF in the script of: %s %s", (interpreter, name, text, expected) => {
  const settings = hook("PostToolUse", `${interpreter} "$CLAUDE_PROJECT_DIR/${name}"`);
  expect(withSettings(settings, { [name]: text }).brief()).toEqual(expected);
});

describe.each(["CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE"])("%s", (name) => {
  const HOOK = hook("Stop", "true");
  const USER = "../home/.claude/settings.json";

  test.each([USER, ".claude/settings.local.json", "../root/etc/claude-code/managed-settings.json"])(
    "is named in %s",
    (file) => {
      expect(
        withSettings(HOOK, { [file]: { env: { [name]: "1" } } }).findings(NEWEST),
      ).toMatchObject([
        {
          severity: "error",
          code: "hooks-disabled",
          line: 3,
          message: expect.stringContaining(name),
        },
      ]);
    },
  );

  test.each([
    ["TRUE", 1],
    ["on", 1],
    ["0", 0],
    ["false", 0],
    ["", 0],
  ])("with the value %j in the environment gives %i errors", (value, count) => {
    expect(withSettings(HOOK).brief(NEWEST, { env: { [name]: value } })).toEqual(
      Array(count).fill("error hooks-disabled"),
    );
  });

  test("the user's settings can cancel it, and a project's cannot", () => {
    const [env, cancel] = [{ [name]: "1" }, { env: { [name]: "0" } }];
    expect(withSettings(HOOK, { [USER]: cancel }).brief(NEWEST, { env })).toEqual([]);
    expect(withSettings({ ...HOOK, ...cancel }).brief(NEWEST, { env })).toEqual([
      "error hooks-disabled",
    ]);
  });

  test("is only a warning where there is no hook", () => {
    expect(scratchMachine().brief(NEWEST, { env: { [name]: "1" } })).toEqual([
      "warning hooks-disabled",
    ]);
  });
});

test("in a subfolder, its own settings and the repository's local ones count", () => {
  const files = {
    ".git/HEAD": "",
    "../home/.claude/settings.json": hook("Stop", "true"),
    "a/keep": "",
  };
  const from = (file) =>
    scratchMachine({ ...files, [file]: { disableAllHooks: true } }).brief(NEWEST, { cwd: "a" });
  expect(from("a/.claude/settings.json")).toEqual(["error hooks-disabled"]);
  expect(from(".claude/settings.local.json")).toEqual(["error hooks-disabled"]);
  expect(from(".claude/settings.json")).toEqual([]);
});
