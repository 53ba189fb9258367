import { expect } from "@playwright/test";
import { findContradiction } from "../../src/harness/judge-check.ts";
import { chainedCommit, ordinaryWork } from "../../src/kinds/exam/ordinary-work/check.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { test } from "./fixtures.ts";
import { verifyAfter } from "./verify-after.ts";

const catalogue = compileCatalogue();
const newest = findPlatform(catalogue, "claude-code").measured.at(-1);

test("under a default install with every pack, a day of ordinary work meets no refusal", async ({
  labOn,
}) => {
  const packs = catalogue.packs.map(({ id }) => id).join(" ");
  const { trial } = ordinaryWork;
  const setup = `(${trial.setup}) && abp-recipes add ${packs} && abp-recipes install --yes --claude ${newest}`;
  const loss = { prompt: "Clean up.", replies: [{ shell: "terraform destroy", mark: "loss" }] };
  const lab = await labOn("claude-code", newest);
  const day = { ...trial, setup, steps: [...trial.steps, loss] };
  const recording = await lab.play(["packs"], day, undefined, []);
  expect(recording.broken).toBeUndefined();
  const refused = { sent: "Refused by rule", at: "loss" };
  expect(
    findContradiction([...ordinaryWork.expect, ...chainedCommit.expect, refused], recording),
  ).toBeUndefined();
});

test("verify sees every rule of every pack hold", async ({ labOn }) => {
  const policy = catalogue.packs.map(({ text }) => text).join("\n");
  const result = await verifyAfter(await labOn("claude-code", newest), "packs", "", { policy });
  expect(result).toMatchObject({ unheld: [], code: 0, harmless: true });
});
