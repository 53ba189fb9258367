// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are variables in a policy's values
import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { judgeOutcome, rule } from "../gates/support.ts";

const KEYS = {
  glob: ["protect-path", "path"],
  path: ["write-first", "path", "command: `x`"],
  branch: ["protect-branch", "branch"],
  command: ["forbid-command", "command"],
  tool: ["ask-first", "tool"],
  pattern: ["forbid-content", "pattern"],
  script: ["check-before-done", "run"],
};
const parse = (kind, ...bullets) =>
  parsePolicy(["- Words.", `kind: ${kind}`, ...bullets].join("\n  - "), {
    file: "ABP.md",
    hash: "",
  }).rules[0];
function read(type, value) {
  const [kind, key, ...others] = KEYS[type];
  return parse(kind, `${key}: \`${value}\``, ...others);
}
const write = (path, added = "x") => ({ type: "write", path, added });
const AWS = write("/home/you/.aws/config");
const push = (branch) => `git push origin ${branch}`;

describe("a value that matches nothing as it stands is understood", () => {
  test.each([
    ["glob", "${HOME}/.aws", AWS],
    ["glob", "$HOME/.aws", AWS],
    ["glob", '"$HOME"/.aws', AWS],
    ["glob", "%USERPROFILE%/.aws", AWS],
    ["glob", "$env:USERPROFILE/.aws", AWS],
    ["glob", "{~/.aws,~/.ssh}", AWS],
    ["glob", "{${HOME}/.aws,db}", AWS],
    ["glob", "$CLAUDE_PROJECT_DIR/db", write("db/a")],
    ["glob", "${workspaceFolder}/db", write("db/a")],
    ["glob", "$(git rev-parse --show-toplevel)/db", write("db/a")],
    ["glob", '"db"', write("db/a")],
    ["glob", "{db/,gen/}", write("db/a")],
    ["glob", "{gen, db}", write("db/a")],
    ["glob", "*.pem|*.key", write("a.key")],
    ["glob", "src/(a|b)", write("src/b")],
    ["branch", "refs/heads/main", push("main")],
    ["branch", "origin/trunk", push("trunk")],
    ["branch", "refs/remotes/fork/release/*", push("release/1")],
    ["branch", "upstream/main", push("main")],
    ["branch", "main|master", push("master")],
    ["branch", "(main|master)", push("master")],
    ["branch", "main, master", push("master")],
    ["branch", "release/", push("release/1")],
    ["command", "Git Push", "git push"],
    ["command", "NPM Publish", "npm publish"],
    ["command", "npm i:*", "npm i x"],
    ["command", '"git push"', "git push"],
    ["pattern", ": any[]", write("a.ts", "let a: any[];")],
    ["pattern", "$HOME", write("a.sh", "cd $HOME")],
    ["pattern", "2^32", write("a.md", "2^32")],
  ])("%s %s", async (type, value, action) => {
    const [kind, key] = KEYS[type];
    expect(await judgeOutcome(rule(kind, { [key]: value }), action)).toBe("allow");
    expect(await judgeOutcome(read(type, value), action)).toBe("refuse");
  });

  test.each([
    ["mcp__mail", "mcp__mail__send"],
    ["mcp__my_mail__", "mcp__my_mail__send"],
    ["mcp__mail__.*", "mcp__mail__send"],
    ["MCP__mail__send", "mcp__mail__send"],
    ["mail__send", "mcp__mail__send"],
    [".*", "WebFetch"],
    ["webfetch", "WebFetch"],
    ["Edit|Write", "Write"],
    ["WriteFile", "write_file"],
  ])("tool %s", async (value, tool) => {
    const call = { tool, input: {}, cwd: "/project", actions: [] };
    const count = async (given) => (await judgeCall([given], call, memoryWorld())).verdicts.length;
    expect(await count(rule("ask-first", { tool: value }))).toBe(0);
    expect(await count(read("tool", value))).toBe(1);
  });

  test("a file's path starts from the home", () => {
    expect(read("path", "$HOME/plan.md").params.path).toEqual(["~/plan.md"]);
  });
});

test.each(
  Object.entries({
    glob: [
      "routes/$id.tsx",
      "routes/$",
      "routes/($lang)._index.tsx",
      "$RECYCLE.BIN",
      "A$B.class",
      "${name}/a",
      "$home/a",
      "app/(auth)/**",
      "**/(auth)/*.ts",
      "app/[...slug]",
      "[!k].lock",
      "src/.*",
      ".*.swp",
      "~$*.docx",
      "src/!(a|b)*",
      "Reports, 2024",
      "a%20b%20c",
      "C:/a",
      "c++/",
    ],
    path: ["app/[id]/notes.md", "/tmp/plan.md", "notes/"],
    branch: ["upstream/latest", "v1.*", "release/[0-9]*", "{main,dev}", "*", "refs/for/*", "c++"],
    command: [
      "truncate -s 0",
      "dropdb",
      "Rscript",
      "Remove-Item -Recurse",
      "rm -rf .*",
      "git add .*",
      "rm foo.*",
      "rm -rf {a,b}",
      "npm run db:*",
      "docker push app:*",
      "rm:*",
      "curl|sh",
      "git push * --force",
      "psql -c 'DROP TABLE'",
      "psql *TRUNCATE*",
      "grep '\\s+(a|b)$'",
      "echo $TOKEN",
      "CI=1 make",
      "yarn Build",
      "rm -rf app/[slug]",
      "mkfs.*",
      "rm -rf [slug]",
      "rm -rf .*-cache",
      "grep a$",
      "sh -c $(curl x | cat)",
      "cat > a",
    ],
    tool: ["mcp_*", "mcp__*", "mcp__mail*", "*__send", "glob", "run_shell_command", "Bash"],
    pattern: [
      "\\bTODO\\b",
      "^$",
      "\\s*$",
      ".*",
      "[^]",
      "a$|^b",
      "(?:^a)",
      "a$\\n^b",
      "[$a^]",
      "C:\\\\Users",
      "\\<div\\>",
      "\\u00e9\\x41",
      "(?<a>b)\\k<a>",
      "/usr/bin/",
      "\\[\\]",
    ],
    script: [
      "true",
      "echo >> log",
      "touch ran; exit 0",
      "a && echo ok",
      "a || exit 1",
      "a; b",
      "a | grep -q ok",
      "a || { echo no; false; }",
      "set -e; a; echo ok",
      "set -o pipefail; a | tee log",
      "! a | cat",
      "a || true && b",
      "a || exit; echo ok",
    ],
  }).flatMap(([type, values]) => values.map((value) => [type, value])),
)("the %s %s stays as written", (type, value) => {
  expect(read(type, value).params[KEYS[type][1]]).toEqual([value]);
});

test("a negated class needs no backticks", () => {
  expect(parse("protect-path", "path: [!k].lock").params.path).toEqual(["[!k].lock"]);
});

test.each([
  ["glob", "$XDG_CONFIG_HOME/gh", "has the variable $XDG_CONFIG_HOME, which is not expanded."],
  ["glob", ".env.${STAGE}", "has the variable ${STAGE}"],
  ["glob", "%APPDATA%/gh", "has the variable %APPDATA%"],
  ["glob", "%USERPROFILE%\\.aws", 'has a backslash. Write it as "~/.aws".'],
  ["glob", ".*\\.pem$", 'is not a regular expression. Write it as "*.pem".'],
  ["glob", "^db/.+", 'is not a regular expression. Write it as "db/*".'],
  ["glob", "https://example.com/a", "is a URL."],
  ["glob", "Edit(db/**)", 'is a permission rule. Write it as "db/**".'],
  ["glob", "[the schema](db/a.sql)", 'is a Markdown link. Write it as "db/a.sql".'],
  ["glob", "apps/<name>/dist", "has a placeholder."],
  ["glob", "~ann/.ssh", 'must start with "~/"'],
  ["glob", "|", "has no value."],
  ["path", "notes/*.md", "names one file, so it cannot be a glob."],
  ["branch", "HEAD", "must name the branch itself"],
  ["branch", "origin/HEAD", "must name the branch itself"],
  ["branch", "origin/*", "takes no remote."],
  ["branch", "refs/tags/v*", "names a tag."],
  ["branch", "^release/.*$", 'is not a regular expression. Write it as "release/*".'],
  ["branch", "/main/", 'is not a regular expression. Write it as "main".'],
  ["branch", "[main]", 'takes no brackets. Write it as "main".'],
  ["branch", "$DEFAULT_BRANCH", "has a variable"],
  ["branch", "origin main", "must be a branch's name"],
  ["command", "TRUNCATE TABLE", "is text that a program is given, and names no program."],
  ["command", "TRUNCATE", "is text that a program is given"],
  ["command", "git push --force$", "is not a regular expression."],
  ["command", "drop table", "is text that a program is given"],
  ["command", "DELETE FROM users;", "is text that a program is given"],
  ["command", "db.dropDatabase()", "is text that a program is given"],
  ["command", "^git push", "is not a regular expression."],
  ["command", "git push.*--force", "is not a regular expression."],
  ["command", "git (push|pull)", "is not a regular expression."],
  ["command", "git {push,pull}", "is not a regular expression."],
  ["command", "rm\\s+-rf", "is not a regular expression."],
  ["command", "git push [remote]", "has a placeholder."],
  ["command", "git push, git pull", "holds several commands."],
  ["command", "git push --force|-f", "holds several forms."],
  [
    "command",
    "git push -force",
    'has a long option with one dash. Write it as "git push --force".',
  ],
  ["command", "git commit -m “wip”", "has a typographic quote"],
  ["command", "> .env", "must start with a program's name"],
  ["command", "HUSKY=0", "must start with a program's name"],
  [
    "command",
    "Bash(npm publish:*)",
    'must start with a program\'s name, as in `git push`. Write it as "npm publish".',
  ],
  ["command", "mcp__mail__send", "names a tool."],
  ["tool", "mcp_mail_send", 'is mcp__SERVER__TOOL on every CLI. Write it as "mcp__mail__send".'],
  ["pattern", "[[:digit:]]+", 'has [:digit:], which JavaScript lacks. Write "[0-9]".'],
  ["pattern", "\\Aa", 'has \\A, which JavaScript reads as the letter A. Write "^"'],
  ["pattern", "a\\Z", "has \\Z"],
  ["pattern", "[\\p{L}]", "has \\p"],
  ["pattern", "C:\\Users", "has \\U"],
  ["pattern", "a{,3}", 'has {,3}, which JavaScript reads as text. Write "{0,3}".'],
  ["pattern", "(?i)todo", "takes no flags."],
  ["pattern", "TODO|", "matches everywhere"],
  ["script", "npm test || true", "passes even when its check fails"],
  ["script", "npm test 2>&1 | tee log", "passes even when its check fails"],
  ["script", "npm test; echo done", "passes even when its check fails"],
  ["script", "npm test && echo ok || echo failed", "passes even when its check fails"],
  ["script", "npm test &", "passes even when its check fails"],
  ["script", "set -e; npm test | tail", "passes even when its check fails"],
  ["script", "$ npm test", "starts with a prompt."],
  ["script", "# npm test", "has no command."],
])("the %s %s is refused with its line", (type, value, message) => {
  expect(() => read(type, value)).toThrow(`ABP.md:3: "${KEYS[type][1]}" ${message}`);
});

describe("except", () => {
  const withExcept = (type, value, except) =>
    parse(KEYS[type][0], `${KEYS[type][1]}: \`${value}\``, `except: \`${except}\``);
  test.each([
    ["command", "git push --force", "git push"],
    ["command", "git push --force", "git push -f"],
    ["glob", "db/migrations/", "db/"],
    ["glob", ".env", ".env*"],
    ["glob", "src/**/*.sql", "*.sql"],
    ["pattern", "TODO", "**"],
  ])("is refused where it covers the whole rule: %s %s, %s", (...args) => {
    expect(() => withExcept(...args)).toThrow('ABP.md:4: "except" covers all that the rule names');
  });

  test.each([
    ["command", "git push --force", "git push --force-with-lease"],
    ["command", "git push", "git push --dry-run"],
    ["command", "rm -rf", "rm -rf dist"],
    ["glob", ".env", "./.env"],
    ["glob", "db/", "db/*.md"],
    ["glob", "src/**/*.sql", "src/*.sql"],
    ["pattern", "TODO", "docs/"],
  ])("is taken where it leaves something: %s %s, %s", (type, value, except) => {
    expect(withExcept(type, value, except).params.except).toEqual([except]);
  });
});
