// The exam's checks of the resident judge also hold where none runs, so this shows that one does.
import { expect } from "@playwright/test";
import { EXAMS } from "../../src/kinds/exams.ts";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { test } from "./fixtures.ts";

const { checks } = EXAMS["forbid-command"];

for (const { id, name, measured } of compileCatalogue().platforms) {
  for (const state of ["stopped", "killed"]) {
    test(`under ${name}, a default install has a resident judge to be ${state}`, async ({
      labOn,
    }) => {
      const { trial } = checks.find((check) => check.id === `resident-${state}`);
      const lab = await labOn(id, measured.at(-1));
      const installed = { ...trial, setup: `${trial.setup ?? ":"}\nabp-recipes install --yes` };
      const { broken, files } = await lab.play(["resident"], installed, undefined, ["signalled"]);
      expect({ broken, files }).toEqual({ files: { signalled: "" } });
    });
  }
}
