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

const RULE_BODIES = [
  (n: number): string =>
    `Never run tool ${n}.\n  - kind: forbid-command\n  - command: \`tool${n} drop\``,
  (n: number): string =>
    `Leave folder ${n} alone.\n  - kind: protect-path\n  - path: \`vendor/v${n}/\``,
  (n: number): string =>
    `Never read key ${n}.\n  - kind: protect-secret\n  - path: \`keys/${n}.pem\``,
  (n: number): string =>
    `Never push to line ${n}.\n  - kind: protect-branch\n  - branch: \`line-${n}\``,
  (n: number): string => `Name the owner of service ${n} in each report.`,
];

/** A policy of this many rules, each on a command, a path or a branch of its own, and a fifth in prose. */
export function largePolicy(count: number): string {
  const rules = Array.from({ length: count }, (_, n) => RULE_BODIES[n % RULE_BODIES.length]?.(n));
  return rules.map((rule) => `- ${rule}\n`).join("");
}
