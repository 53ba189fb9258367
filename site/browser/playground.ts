import { html } from "hono/html";
import { memoryWorld } from "../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../src/kinds/judge.ts";
import type { Catalogue } from "../../src/model/catalogue-schema.ts";
import type { Policy } from "../../src/model/policy.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { parsePolicy } from "../../src/policy/parse.ts";
import { errorMessage } from "../../src/system/errors.ts";
import type { Selection } from "../data/answers.ts";
import { SAMPLE_PROJECT } from "../data/playground.ts";
import { judgementView, policyResolution } from "../views/playground.ts";
import { element, elements, show, whenTypingPauses } from "./dom.ts";
import { addSelectionToLinks } from "./links.ts";
import { followPicker } from "./picker.ts";

const policyField = element<HTMLTextAreaElement>("#policy");
const commandField = element<HTMLInputElement>("#command");
const baseWorld = memoryWorld(SAMPLE_PROJECT);
const settingsFiles = Object.values(PLATFORMS).flatMap(({ config }) => config.guardedPaths);
const world = { ...baseWorld, policyPaths: [...baseWorld.policyPaths, ...settingsFiles] };

let policy: Policy | undefined;
let picked: [Catalogue, Selection] | undefined;

function drawResolution(): void {
  show(element("#resolution"), policy && picked ? policyResolution(...picked, policy) : html``);
  addSelectionToLinks();
}

async function drawJudgement(): Promise<void> {
  const command = commandField.value;
  const rules = policy?.rules;
  if (!rules || !command.trim()) {
    const hint = rules ? "Type a command." : "Mend the policy first.";
    show(element("#judgement"), html`<p class="quiet">${hint}</p>`);
    return;
  }
  const actions = [{ type: "shell" as const, command }];
  const call = { tool: "shell", input: { command }, cwd: world.projectRoot, actions };
  show(element("#judgement"), judgementView(await judgeCall(rules, call, world)));
}

function readPolicy(): void {
  let problem = "";
  try {
    // The hash identifies a policy in the agent's context. The playground never shows it.
    policy = parsePolicy(policyField.value, { file: "ABP.md", hash: "" });
  } catch (error) {
    policy = undefined;
    problem = errorMessage(error);
  }
  element("#policy-problem").textContent = problem;
  policyField.ariaInvalid = problem ? "true" : null;
  drawResolution();
  drawJudgement();
}

whenTypingPauses(policyField, readPolicy);
whenTypingPauses(commandField, drawJudgement);
for (const button of elements("[data-command]")) {
  button.addEventListener("click", () => {
    commandField.value = button.dataset.command ?? "";
    drawJudgement();
  });
}

readPolicy();
followPicker((catalogue, selection) => {
  picked = [catalogue, selection];
  drawResolution();
});
