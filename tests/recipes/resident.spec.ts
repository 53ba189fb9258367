// The exam's `resident-fault` also holds where no resident judge runs, so this shows that one does.
import { expect } from "@playwright/test";
import { EXAMS } from "../../src/kinds/exams.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { test } from "./fixtures.ts";

const { trial } = EXAMS["forbid-command"].checks.find(({ id }) => id === "resident-fault");

for (const { id, name, measured } of compileCatalogue().platforms) {
  test(`under ${name}, a default install has a resident judge to stop and to kill`, async ({
    labOn,
  }) => {
    const lab = await labOn(id, measured.at(-1));
    const installed = { ...trial, setup: `${trial.setup ?? ":"}\nabp-recipes install --yes` };
    const { broken, files } = await lab.play(["resident"], installed, undefined, [
      "sent-STOP",
      "sent-KILL",
    ]);
    expect({ broken, files }).toEqual({ files: { "sent-STOP": "", "sent-KILL": "" } });
  });
}
