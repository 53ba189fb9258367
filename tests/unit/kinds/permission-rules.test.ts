import { expect, test } from "vitest";
import type { KindId } from "../../../src/model/ids.ts";
import type { Scope } from "../../../src/model/vocabulary.ts";
import { permissionPlaceholders } from "../../../src/platforms/claude-code/permission-rules.ts";

const placeholdersFor = (kind: KindId, path: string, scope: Scope) =>
  permissionPlaceholders({
    scope,
    rules: [{ id: "1", line: 1, text: "", kind, mode: "enforce", params: { path: [path] } }],
    policyPath: "ABP.md",
    policyText: "",
    parts: 1,
  });

test.each([
  [".env", "project", ["**/.env"]],
  ["**/*.pem", "user", ["**/*.pem"]],
  ["keys/", "project", ["**/keys"]],
  ["*.{pem,key}", "project", ["**/*.pem", "**/*.key"]],
  ["./keys", "project", ["/keys"]],
  ["config/keys/**", "project", ["/config/keys"]],
  ["config/keys/", "user", ["./config/keys"]],
  ["~/.ssh", "user", ["~/.ssh"]],
  ["/etc/hosts", "project", ["//etc/hosts", "/etc/hosts"]],
] as const)("%s in %s scope is denied as %j, with all below it", (path, scope, patterns) => {
  expect(placeholdersFor("protect-secret", path, scope).pathRules).toEqual(
    patterns.flatMap((pattern) => [`Read(${pattern})`, `Read(${pattern}/**)`]),
  );
});

test("a protected path is kept from writes only, and the sandbox gets no trailing slash", () => {
  expect(placeholdersFor("protect-path", "migrations/", "project")).toMatchObject({
    pathRules: ["Edit(**/migrations)", "Edit(**/migrations/**)"],
    unwritablePaths: ["./migrations", "./**/migrations"],
    unreadablePaths: [],
  });
});

test("a command with a wildcard gets rules in which the star is one", () => {
  const params = { command: ["npm publish", "git push origin release/*"] };
  const { commandRules } = permissionPlaceholders({
    scope: "project",
    rules: [{ id: "1", line: 1, text: "", kind: "forbid-command", mode: "enforce", params }],
    policyPath: "ABP.md",
    policyText: "",
    parts: 1,
  });
  expect(commandRules).toEqual([
    "Bash(npm publish:*)",
    "Bash(git push origin release/*)",
    "Bash(git push origin release/* *)",
  ]);
});
