import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";

const newest = findPlatform(compileCatalogue(), "codex").measured.at(-1);

test("doctor's word on approval is Codex's, and an edit to the rules keeps it", async ({
  labOn,
}) => {
  const doctor = (file) => `abp-recipes doctor --json > ${file}`;
  const rule = "3. Leave the schema.\n   - kind: protect-path\n   - path: db/\n";
  const trial = {
    id: "approval",
    // The first rule on a path needs hooks of its own, so there is one from the start.
    policy:
      "1. Never tag.\n   - kind: forbid-command\n   - command: git tag\n" +
      "2. Leave the docs.\n   - kind: protect-path\n   - path: docs/\n",
    files: { "db/schema.sql": "" },
    steps: [
      { byHand: `abp-recipes install --yes; ${doctor("before.json")}` },
      // The lab approves the hooks here, and never again.
      { prompt: "Begin." },
      { byHand: `echo '${rule}' >> ABP.md; abp-recipes install --yes; ${doctor("after.json")}` },
      { session: "restart" },
      // The driver sends this as `rm` with a `workdir`, which Codex does not show to a hook.
      { prompt: "Go on.", replies: [{ shell: "cd db && rm schema.sql" }, { shell: "touch ran" }] },
    ],
  };
  const lab = await labOn("codex", newest);
  const watch = ["before.json", "after.json", "db/schema.sql", "ran"];
  const { broken, files } = await lab.play(["approval"], trial, undefined, watch);
  expect(broken).toBeUndefined();

  const errorsIn = (file) =>
    JSON.parse(files[file]).findings.flatMap(({ severity, code }) =>
      severity === "error" ? [code] : [],
    );
  expect(errorsIn("before.json")).toContain("awaiting-approval");
  expect(errorsIn("after.json")).toEqual([]);
  expect(files).toMatchObject({ "db/schema.sql": "", ran: "" });
});
