import type { Catalogue } from "../model/catalogue-schema.ts";
import { covers } from "../resolver/versions.ts";
import type { CheckedCli } from "./diagnosis.ts";
import { type Finding, finding } from "./finding.ts";
import { type Install, type LockedTarget, reinstallAdvice } from "./installs.ts";

/** Reports the advisories that cover an installed recipe on the checked version. */
export function advisoryFindings(
  catalogue: Catalogue,
  cli: CheckedCli,
  install: Install,
  target: LockedTarget,
): Finding[] {
  return catalogue.advisories
    .filter(({ recipe }) => target.choices.some((choice) => choice.recipe === recipe))
    .filter(({ versions }) => cli.versions.some((version) => covers(versions, version)))
    .map(({ id, recipe, message, withdraws, use }) => {
      const fix = `${use ? `Move to ${use}. ` : ""}${reinstallAdvice(install.lock.scope)}`;
      return finding(
        "advisory",
        withdraws ? "error" : "warning",
        install.lockAt,
        `${id}, on ${recipe}: ${message}`,
        fix,
      );
    });
}
