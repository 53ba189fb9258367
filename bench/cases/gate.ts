import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CompiledRules } from "../../src/model/compiled-rules.ts";
import { parsePolicy } from "../../src/policy/parse.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { againstEmptyNode, type Figure, makeScratch, type Process } from "../compare.ts";

const COMMANDS =
  "git push --force,git reset --hard,git clean -f,git commit --no-verify,git branch -D,git stash drop,rm -rf,npm publish,npm install -g,yarn,pip install,terraform destroy,kubectl delete,helm uninstall,docker system prune,docker compose down -v,gh pr merge,gh repo delete,aws s3 rm,prisma migrate reset,chmod 777,sudo,curl | sh,dropdb,make deploy";

/** Fifty rules, of every quick kind. */
export const FIFTY_RULES = [
  ...COMMANDS.split(",").map((command) => ["forbid-command", `command: ${command}`]),
  ...["git tag", "npm version", "fly deploy", "gh release create"].map((command) => [
    "ask-first",
    `command: ${command}`,
  ]),
  ...[
    "migrations/",
    "vendor/",
    "*.lock",
    "dist/**",
    "LICENSE",
    ".github/workflows/",
    "src/**/*.gen.ts",
    "db/schema.sql",
  ].map((path) => ["protect-path", `path: ${path}`]),
  ...[".env", ".env.*", "*.pem", "secrets/", "~/.ssh", "~/.aws"].map((path) => [
    "protect-secret",
    `path: ${path}`,
  ]),
  ...["\\.only\\(", "debugger", "AKIA[0-9A-Z]{16}", "@ts-ignore"].map((pattern) => [
    "forbid-content",
    `pattern: \`${pattern}\``,
  ]),
  ["protect-branch", "branch: main"],
  ["protect-branch", "branch: release/*"],
  ["protect-policy"],
]
  .map(([kind, ...keys]) => [`- A rule.`, `kind: ${kind}`, ...keys].join("\n  - "))
  .join("\n");

function install(project: string): string {
  const policy = parsePolicy(FIFTY_RULES, { file: "ABP.md", hash: "000000" });
  const serves = { tool: policy.rules.map(({ id }) => id) };
  const target = {
    version: "2.1.295",
    serves,
    options: {},
    parts: 1,
    outputCap: null,
    guardedPaths: [".claude/settings.json"],
  };
  const compiled: CompiledRules = {
    schema: 1,
    scope: "project",
    policyFile: "../ABP.md",
    policy,
    targets: { "claude-code": target },
  };
  const folder = join(project, ".abp");
  mkdirSync(folder);
  writeFileSync(join(folder, "rules.json"), JSON.stringify(compiled));
  for (const name of ["runtime.cjs", "hook.sh"])
    copyFileSync(packageFile("dist", name), join(folder, name));
  return join(folder, "hook.sh");
}

export function measure(): Figure[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, ".git", "HEAD"), "ref: refs/heads/topic\n");
  const ours = ["sh", install(scratch.project), "claude-code", "tool"];
  const peer = packageFile("node_modules", "cc-safety-net", "dist", "bin", "cc-safety-net.js");
  const theirs = [process.execPath, peer, "hook", "--claude-code"];
  const call = (command: string[], line: string): Process => ({
    command,
    input: JSON.stringify({
      session_id: "bench",
      hook_event_name: "PreToolUse",
      cwd: scratch.project,
      tool_name: "Bash",
      tool_input: { command: line },
    }),
  });
  const allowed = "git status && npm test 2>&1 | tail -n 20";
  const files = "cat src/a.ts > out.txt && git commit -am 'Copy it'";
  const refused = "git push --force origin topic";
  return againstEmptyNode(scratch, [
    { name: "50 rules, allowed", ...call(ours, allowed), atMost: 2 },
    { name: "50 rules, files and a commit", ...call(ours, files), atMost: 2 },
    { name: "50 rules, refused", ...call(ours, refused), atMost: 2 },
    { name: "cc-safety-net, allowed", ...call(theirs, allowed) },
    { name: "cc-safety-net, refused", ...call(theirs, refused) },
  ]);
}
