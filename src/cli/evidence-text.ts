import type { Catalogue } from "../model/catalogue-schema.ts";
import { SYSTEM_NAMES, type System } from "../model/systems.ts";
import { SOURCES } from "../resolver/systems.ts";

/** Where the evidence for these CLIs on a system is from. */
export function evidenceText(catalogue: Catalogue, platforms: string[], os: System): string {
  if (os === "linux") return "Evidence is from Linux.";
  const asked = catalogue.platforms.filter(({ id }) => platforms.includes(id));
  const sources = SOURCES[os].filter(
    (source) =>
      source === "linux" || asked.some(({ systems }) => systems?.[source]?.measured.length),
  );
  const names = new Intl.ListFormat("en-GB").format(sources.map((each) => SYSTEM_NAMES[each]));
  return `Evidence is from ${names}. What was not run on ${SYSTEM_NAMES[os]} itself is at best inferred.`;
}
