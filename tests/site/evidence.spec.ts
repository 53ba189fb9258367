import { expect, test } from "@playwright/test";
import { evidenceChanges } from "../../site/data/changes.ts";
import { pack, unpack } from "../../site/data/pack.ts";
import { releaseStates } from "../../site/data/release-states.ts";
import { catalogue, recipe } from "../support/catalogue.ts";
import { shippedCatalogue } from "./fixtures.ts";

test("packing loses no result", () => {
  const whole = shippedCatalogue();
  const back = unpack(JSON.parse(JSON.stringify(pack(whole))));
  const resultsOf = ({ recipes }) => recipes.map(({ results }) => results);
  expect(resultsOf(back)).toEqual(resultsOf(whole));
});

for (const [strip, expected] of [
  ["fhh", "failed tested, untested untested, held tested, held inferred, held tested"],
  ["ff-", "failed tested, failed inferred, failed tested, untested untested, untested untested"],
  ["hih", "held tested, held inferred, held inferred, held inferred, held tested"],
]) {
  test(`a strip of releases claims no more than "${strip}" shows`, () => {
    const gate = recipe("gate", { plain: strip });
    const states = releaseStates(catalogue([gate]), gate, "project", ["forbid-command"]);
    expect(states.map(({ outcome, label }) => `${outcome} ${label}`).join(", ")).toBe(expected);
  });
}

test("a change is a verdict that differs from the last, never a run that is missing", () => {
  const small = catalogue([recipe("gate", { timeout: "f-h", crash: "hff", spellings: "-ih" })]);
  const runs = [
    { from: "1.0.0", to: "1.2.0", value: ["a", "b"] },
    { from: "1.4.0", to: "1.4.0", value: ["b", "c"] },
  ];
  const platform = { ...small.platforms[0], behaviours: [{ id: "events", title: "Events", runs }] };
  const lines = evidenceChanges(small, platform).flatMap(([version, changes]) =>
    changes.map(({ since, subject, text }) => `${since} to ${version}, ${subject}: ${text}`),
  );
  expect(lines).toEqual([
    "1.0.0 to 1.4.0, gate, at project scope: now holds timeout",
    "1.2.0 to 1.4.0, Events: adds c; drops a",
    "1.0.0 to 1.2.0, gate, at project scope: now fails crash",
  ]);
});
