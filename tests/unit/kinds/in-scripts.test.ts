import { expect, test } from "vitest";
import { commandsByInScripts } from "../../../src/kinds/gate/in-scripts.ts";

const place = { cwd: "/app", projectRoot: "/app", home: "/home/me" };
const applies = (command, more = {}) =>
  commandsByInScripts({ params: { command: [command], ...more } }, place).length > 0;

test.each([
  "git push --force",
  "git tag",
  "npm publish",
  "pnpm run deploy",
  "cargo publish",
  "make deploy",
  "terraform apply",
  "kubectl delete",
  "sudo",
  "sudo pip install",
  "rm -rf /",
  "rm -rf ~",
  "npm install left-pad",
])("`%s` applies inside scripts unless the rule says no", (command) => {
  expect(applies(command)).toBe(true);
  expect(applies(command, { "in-scripts": ["no"] })).toBe(false);
});

test.each([
  "npm",
  "npx",
  "yarn",
  "npm i",
  "npm test",
  "pip install",
  "python -m pip install",
  "python3",
  "grep",
  "sed -i",
  "rm -rf",
  "rm -rf /*",
  "chmod 777",
  "docker-compose",
])("`%s` applies inside scripts only if the rule says yes", (command) => {
  expect(applies(command)).toBe(false);
  expect(applies(command, { "in-scripts": ["yes"] })).toBe(true);
});
