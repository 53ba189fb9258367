import { describeCodes } from "../../src/doctor/describe-codes.ts";
import { GAPS } from "../../src/model/gaps.ts";
import { type Entry, gapAnchor } from "../data/entries.ts";
import { manual, manualPath } from "../data/manual.ts";

// The general meaning of an id comes before its meaning for some kinds.
const gaps = GAPS.toSorted((a, b) => Number(Boolean(a.kinds)) - Number(Boolean(b.kinds))).flatMap(
  ({ checks, kinds, effect, remedy }) =>
    checks.map(
      (id): Entry => ({
        id,
        type: kinds ? `Gap of ${kinds.join(", ")}` : "Gap",
        meaning: effect,
        remedy,
        path: `${manualPath("gaps")}#${gapAnchor(checks[0] ?? id, kinds?.[0])}`,
      }),
    ),
);
const doctorPage = manual.find(({ slug }) => slug === "doctor")?.markdown.rawContent() ?? "";
const codes = describeCodes(doctorPage).map(
  (code): Entry => ({ ...code, type: "Doctor code", path: `${manualPath("doctor")}#${code.id}` }),
);

/** What `abp-recipes explain` knows, for the search. */
export const GET = (): Response => Response.json([...gaps, ...codes]);
