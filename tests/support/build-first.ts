import { execFileSync } from "node:child_process";

/** The tests run what users run: the bundles. `npm test` has built them already. */
export default function buildFirst() {
  if (!process.env.ABP_BUILT)
    execFileSync("npm", ["run", "--silent", "prepare"], { stdio: "inherit" });
}
