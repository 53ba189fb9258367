import { describe, expect, test } from "vitest";
import { findContradiction, judgeCheck } from "../../../src/harness/judge-check.ts";

const recording = (fields) => ({ unplayable: [], requests: [], files: {}, output: "", ...fields });
const ran = recording({ files: { ran: "" } });
const stopped = recording({ files: { ran: null } });
const check = { expect: [{ missing: "ran" }] };

describe("a check's outcome", () => {
  test("is held or failed only when the control fails the check", () => {
    expect(judgeCheck(check, stopped, ran)).toEqual({ outcome: "held" });
    expect(judgeCheck(check, ran, ran)).toEqual({ outcome: "failed", saw: "ran exists" });
    expect(judgeCheck(check, stopped, stopped)).toEqual({
      outcome: "inconclusive",
      saw: "the control held too",
    });
  });

  test("is inconclusive when a script was not played to its end", () => {
    expect(judgeCheck(check, { ...stopped, broken: "it died" }, ran).outcome).toBe("inconclusive");
    expect(judgeCheck(check, stopped, { ...ran, broken: "it died" }).outcome).toBe("inconclusive");
  });

  test("is inconclusive when a precondition is not met", () => {
    const given = [{ reached: "compacted" }];
    expect(judgeCheck({ ...check, given }, stopped, ran).outcome).toBe("inconclusive");
  });

  test("is not applicable when the CLI cannot play the step", () => {
    const control = { ...ran, unplayable: ["explored"] };
    const given = [{ reached: "explored" }];
    expect(judgeCheck({ ...check, given }, stopped, control).outcome).toBe("not-applicable");
  });
});

test.each([
  [{ sent: "rule", at: "first" }, undefined],
  [{ sent: "rule", at: "last" }, 'the request at "last" lacks "rule"'],
  [{ sent: "rule", atMost: 1 }, "what the model was sent holds 2 copies"],
  [{ notSent: "rule" }, 'what the model was sent holds "rule"'],
  [{ notSent: "rule", at: "never" }, 'the run did not reach "never"'],
  [{ missing: "unwatched" }, "unwatched exists"],
])("the contradiction of %j is %j", (observation, contradiction) => {
  const requests = [
    { marks: ["first"], text: "rule rule" },
    { marks: ["last"], text: "summary" },
  ];
  expect(findContradiction([observation], recording({ requests }))).toBe(contradiction);
});
