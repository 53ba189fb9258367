import type { Policy } from "../../model/policy.ts";
import type { Resolution } from "../../resolver/resolution.ts";
import type { ManagedNode } from "./managed-node.ts";

/** Resolutions whose barriers have been adjusted for the Node that their hooks run on. */
export interface LoweredBarriers {
  resolutions: Resolution[];
  /** Why the barriers were lowered, if any was. */
  warnings: string[];
  /** The rules that asked for a boundary, and are installed as a setting. */
  unmet: string[];
}

/**
 * Lowers `boundary` to `setting` if the user can replace the hook's Node, and so disable the hook.
 */
export function lowerBarriersForNode(
  node: ManagedNode | undefined,
  resolutions: Resolution[],
  { rules }: Pick<Policy, "rules">,
): LoweredBarriers {
  const affected = resolutions
    .flatMap(({ choices }) => choices)
    .filter(({ barrier, costs }) => barrier === "boundary" && costs.includes("node"));
  if (!node?.replaceableAt || affected.length === 0)
    return { resolutions, warnings: [], unmet: [] };
  return {
    resolutions: resolutions.map((resolution) => ({
      ...resolution,
      choices: resolution.choices.map((choice) =>
        affected.includes(choice) ? { ...choice, barrier: "setting" } : choice,
      ),
    })),
    warnings: [
      `The barrier is setting, not boundary: the hooks run on ${node.path}, and an account other than root can change ${node.replaceableAt}. Put Node 20 or later where only root can write, and install again with it.`,
    ],
    unmet: rules
      .filter(
        ({ id, barrier }) => barrier === "boundary" && affected.some(({ rule }) => rule === id),
      )
      .map(({ id }) => `Unmet: rule ${id} asks for a boundary, and is installed as a setting.`),
  };
}
