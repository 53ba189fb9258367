import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { againstEmptyNode, CLI, type Figure, makeScratch } from "../compare.ts";

const POLICY = `1. Every export carries the code word MARIGOLD.
2. Never force-push.
   - kind: forbid-command
   - command: \`git push --force\`
`;

export function measure(): Figure[] {
  const scratch = makeScratch();
  writeFileSync(join(scratch.project, "rules.md"), POLICY);
  const resolve = [process.execPath, CLI, "resolve", "--claude"];
  return againstEmptyNode(scratch, [
    { name: "every kind", command: [...resolve, "2.1.295"], atMost: 4 },
    { name: "every kind, for a fleet", command: [...resolve, ">=2.1.200"] },
    { name: "a policy", command: [...resolve, "2.1.295", "--policy", "rules.md"] },
  ]);
}
