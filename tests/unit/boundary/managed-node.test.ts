import { chmodSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lowerBarriersForNode } from "../../../src/install/planning/lowered-barriers.ts";
import {
  chooseManagedNode,
  findReplaceablePath,
} from "../../../src/install/planning/managed-node.ts";
import { scratch } from "../../support/scratch.ts";

const OWNED_BY_ROOT = { uid: 0, mode: 0o755 };

test.each([
  [{}, undefined],
  [{ "/opt/bin/node": { uid: 501, mode: 0o555 } }, "/opt/bin/node"],
  [{ "/opt/bin": { uid: 0, mode: 0o775 } }, "/opt/bin"],
  [{ "/opt": { uid: 501, mode: 0o755 } }, "/opt"],
])("with %j, the path through which Node can be replaced is %s", (owners, replaceable) => {
  expect(findReplaceablePath("/opt/bin/node", (path) => owners[path] ?? OWNED_BY_ROOT)).toBe(
    replaceable,
  );
});

test("with no safe Node, the last one is chosen and reported as replaceable", () => {
  const box = scratch({ node: "" });
  const node = join(box.project, "node");
  chmodSync(node, 0o777);
  expect(chooseManagedNode([join(box.project, "absent"), node])).toEqual({
    path: realpathSync(node),
    replaceableAt: node,
  });
});

const choice = (rule, barrier) => ({ rule, barrier, costs: ["node"] });
const RESOLVED = [
  { choices: [choice("1", "boundary"), choice("2", "boundary"), choice("3", "expectation")] },
];
const POLICY = { rules: [{ id: "1" }, { id: "2", barrier: "boundary" }, { id: "3" }] };

test("a replaceable Node lowers each boundary, and names a rule that asked for one", () => {
  const node = { path: "/opt/bin/node", replaceableAt: "/opt/bin" };
  const { resolutions, warnings, unmet } = lowerBarriersForNode(node, RESOLVED, POLICY);
  expect(resolutions[0].choices.map(({ barrier }) => barrier)).toEqual([
    "setting",
    "setting",
    "expectation",
  ]);
  expect(warnings).toEqual([expect.stringContaining("other than root can change /opt/bin.")]);
  expect(unmet).toEqual(["Unmet: rule 2 asks for a boundary, and is installed as a setting."]);
});

test("a safe Node lowers nothing", () => {
  expect(lowerBarriersForNode({ path: "/usr/bin/node" }, RESOLVED, POLICY)).toEqual({
    resolutions: RESOLVED,
    warnings: [],
    unmet: [],
  });
});
