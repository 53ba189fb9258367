import { resolve } from "node:path";
import { currentLocations } from "../install/locations.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import { PLATFORMS } from "../platforms/platforms.ts";
import type { Target } from "../resolver/resolution.ts";
import { checkedCli } from "./checked-clis.ts";
import { DIAGNOSES } from "./diagnoses.ts";
import type { Machine } from "./diagnosis.ts";
import type { Finding } from "./finding.ts";

export function thisMachine(): Machine {
  const { env } = process;
  const managedRoot = env.ABP_MANAGED_ROOT ? resolve(env.ABP_MANAGED_ROOT) : "";
  return { ...currentLocations(), cwd: process.cwd(), managedRoot, env };
}

/** What doctor would find in this machine's settings for one CLI. */
export function diagnoseThisMachine(
  catalogue: Catalogue,
  { platform, version }: Target,
): Finding[] {
  const cli = { platform: PLATFORMS[platform], version };
  return DIAGNOSES[platform](checkedCli(catalogue, thisMachine(), cli, "named"));
}

/** Whether a finding is about approving a hook or trusting a folder, which only the user may do. */
export function awaitsTrust({ code, severity }: Finding): boolean {
  return severity !== "note" && ["awaiting-approval", "folder-untrusted"].includes(code);
}
