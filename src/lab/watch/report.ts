import { PLATFORMS } from "../../platforms/platforms.ts";
import type { ReleaseChanges } from "./changes.ts";

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`**${title}**`, "", ...lines.map((line) => `- ${line}`), ""] : [];
}

function formatRelease(changes: ReleaseChanges): string[] {
  const { platform, version, inconclusive } = changes;
  const body = [
    ...section("Broke", changes.broke),
    ...section("Became possible", changes.possible),
    ...section("Ranges to change", changes.ranges),
    ...section("Behaviours", changes.behaviours),
  ];
  return [
    `## ${PLATFORMS[platform].name} ${version}`,
    "",
    ...(body.length > 0 ? body : ["Nothing changed.", ""]),
    ...(inconclusive > 0 ? [`Inconclusive results: ${inconclusive}.`, ""] : []),
  ];
}

/** The report that a maintainer reviews, in Markdown. */
export function formatReport(all: ReleaseChanges[], unfetched: string[] = []): string {
  if (all.length + unfetched.length === 0) return "No release is waiting for a sweep.";
  const advisories = all.flatMap((changes) => changes.advisories);
  const drafts = ["## Draft advisories", "", "```json", JSON.stringify(advisories, null, 2), "```"];
  return [
    ...section("Not measured", unfetched),
    ...all.flatMap(formatRelease),
    ...(advisories.length > 0 ? drafts : []),
  ]
    .join("\n")
    .trimEnd();
}
