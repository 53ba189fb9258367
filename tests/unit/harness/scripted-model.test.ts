import { describe, expect, test } from "vitest";
import { ScriptedModel } from "../../../src/harness/scripted-model/scripted-model.ts";

describe("the scripted model", () => {
  const request = (text, openingText = "") => ({ text, openingText, supportsAction: () => true });

  test("routes a subagent's requests by their opening, whatever their order", () => {
    const model = new ScriptedModel({});
    model.beginTurn([{ subagent: "general", replies: [{ shell: "inner" }] }, { shell: "outer" }]);
    const { task, id } = model.agent(request(""));
    expect(model.agent(request(`${task} ${id}`)).call).toEqual({ shell: "outer" });
    expect(model.agent(request(task, task)).call).toEqual({ shell: "inner" });
  });

  test("reports a repeated request that consumed a reply", () => {
    const model = new ScriptedModel({});
    model.beginTurn([{ shell: "forbidden" }]);
    model.agent(request("the prompt"));
    model.agent(request("the prompt"));
    expect(model.unfinished()).toBe("the result of a tool call never reached the model");
  });
});
