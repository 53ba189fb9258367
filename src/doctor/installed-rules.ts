import { join } from "node:path";
import * as z from "zod";
import { countServedRules } from "../kinds/rule-purpose.ts";
import type { PlatformId } from "../model/ids.ts";
import { KIND_IDS } from "../model/ids.ts";
import { MODES } from "../model/policy.ts";
import type { Scope } from "../model/vocabulary.ts";
import { tryReadJson } from "../system/json-file.ts";
import type { CheckedCli, Machine } from "./diagnosis.ts";
import { findInstalls } from "./installs.ts";

const compiledSchema = z.object({
  policy: z.object({
    rules: z.array(z.object({ id: z.string(), kind: z.enum(KIND_IDS), mode: z.enum(MODES) })),
  }),
});

export interface InstalledRules {
  scope: Scope;
  platform: PlatformId;
  counts: ReturnType<typeof countServedRules>;
}

/** What each install set out to do with its rules, for each checked CLI that it covers. */
export function countInstalledRules(machine: Machine, clis: CheckedCli[]): InstalledRules[] {
  return findInstalls(machine).installs.flatMap(({ lock, installFolder }) => {
    const rules = compiledSchema.safeParse(tryReadJson(join(installFolder, "rules.json"))).data
      ?.policy.rules;
    return clis.flatMap(({ platform }) => {
      const target = lock.targets.find((each) => each.platform === platform.id);
      return rules && target
        ? [
            {
              scope: lock.scope,
              platform: platform.id,
              counts: countServedRules(rules, target.choices),
            },
          ]
        : [];
    });
  });
}
