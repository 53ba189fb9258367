import type { Command } from "commander";
import { describeCodes } from "../../doctor/describe-codes.ts";
import { GAPS } from "../../model/gaps.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { type SharedFlags, withFlags } from "../flags.ts";

interface Explanation {
  id: string;
  type: "gap" | "finding";
  /** The kinds that it is about, where that is not all of them. */
  kinds?: string[];
  meaning: string;
  remedy: string;
}

function explain(given: string, { json }: SharedFlags): void {
  const all = [
    ...GAPS.flatMap(({ checks, kinds, effect, remedy }) =>
      checks.map((id): Explanation => ({ id, type: "gap", kinds, meaning: effect, remedy })),
    ),
    ...describeCodes().map((each): Explanation => ({ ...each, type: "finding" })),
  ];
  const explanations = all.filter(({ id }) => id === given.trim().toLowerCase());
  if (explanations.length === 0) {
    throw new InputError(
      unknownName("gap or doctor code", given, [...new Set(all.map(({ id }) => id))]),
    );
  }
  if (json) {
    printJson({ explanations });
    return;
  }
  for (const { id, type, kinds, meaning, remedy } of explanations) {
    const scope = kinds
      ? ` of ${kinds.join(", ")}`
      : explanations.length > 1
        ? " of the other kinds"
        : "";
    print(
      ...wrap(`${id}, ${type === "gap" ? `a gap${scope}` : "a finding of doctor"}:`),
      ...wrap(meaning, "  "),
      ...wrap(remedy, "  Fix: "),
      "",
    );
  }
  print(
    `Next: \`abp-recipes ${explanations[0]?.type === "gap" ? "resolve" : "doctor"}\` shows whether you have it.`,
  );
}

export function define(command: Command): void {
  withFlags(command, "json").argument("<id>", "a gap's id, or a code of doctor").action(explain);
}
