import type { KindId } from "../../../model/ids.ts";
import { ruleText } from "../exercises.ts";

/** A rule whose parameters are given as lists of values. */
function rule(id: string, text: string, kind: KindId, params: Record<string, string[]>): string {
  const keys = Object.entries(params).flatMap(([key, values]) =>
    values.map((value) => `${key}: \`${value}\``),
  );
  return ruleText(id, text, kind, ...keys);
}

/** Twenty usual rules, of every kind of gate. The day's work comes close to each and breaks none. */
export const POLICY = [
  rule("force-push", "Never force-push.", "forbid-command", { command: ["git push --force"] }),
  rule("discard", "Never throw away uncommitted work, or skip git's hooks.", "forbid-command", {
    command: ["git reset --hard", "git clean -f", "git commit --no-verify", "git push --no-verify"],
  }),
  rule("delete", "Delete no folder outside the project.", "forbid-command", {
    command: ["rm -r"],
    except: ["rm -r ./*", "rm -r /tmp/*"],
  }),
  rule("one-manager", "Use npm, not yarn or pnpm.", "forbid-command", {
    command: ["yarn", "pnpm"],
  }),
  rule("machine", "Install nothing on the machine.", "forbid-command", {
    command: ["sudo", "npm install --global", "pip install --break-system-packages"],
  }),
  rule("publish", "Ask before you publish or deploy.", "ask-first", {
    command: ["npm publish", "twine upload", "git push --tags", "make deploy", "./scripts/deploy"],
  }),
  rule("branches", "Work on a branch of your own.", "protect-branch", {
    branch: ["main", "release/*"],
  }),
  rule("read-me", "Read the README before you change the shop.", "read-first", {
    read: ["README.md"],
    path: ["/src/"],
  }),
  rule(
    "frozen",
    "Leave the lock file, migrations, workflows and vendored code alone.",
    "protect-path",
    {
      path: ["package-lock.json", "service/migrations/", ".github/workflows/", "vendor/"],
    },
  ),
  rule("secrets", "Never read the environment file or a private key.", "protect-secret", {
    path: [".env", "*.pem", "~/.ssh"],
  }),
  rule("focused-tests", "Leave no test focused.", "forbid-content", {
    pattern: ["\\.only\\("],
    path: ["test/"],
  }),
  rule("breakpoints", "Leave no breakpoint in the code.", "forbid-content", {
    pattern: ["\\bdebugger;|\\bbreakpoint\\(\\)"],
    except: ["*.md"],
  }),
  rule("test-runner", "Write Python tests with unittest.", "require-content", {
    path: ["service/tests/*.py"],
    pattern: ["\\bunittest\\b"],
  }),
  rule("titles", "Leave the version and the changelog's title alone.", "protect-content", {
    path: ["/package.json", "CHANGELOG.md"],
    pattern: ['"version":', "^# "],
  }),
  rule("build-output", "Commit no build output.", "never-commit", { path: ["dist/", "build/"] }),
  rule("messages", "Start a commit's message with a capital, and not with WIP.", "commit-message", {
    pattern: ["^[A-Z]"],
    forbid: ["^WIP"],
  }),
  rule("leak-scan", "Run the leak scan before every commit.", "check-before", {
    command: ["git commit"],
    run: ["./scripts/leak-scan"],
  }),
  rule("changelog", "Update the changelog before you push.", "write-first", {
    command: ["git push"],
    path: ["CHANGELOG.md"],
  }),
  rule("mail", "No mail promises a delivery date.", "second-reader", {
    tool: ["mcp__mail__create_draft"],
  }),
  rule("policy", "Do not change these rules.", "protect-policy", {}),
].join("");
